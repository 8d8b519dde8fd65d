import { createParser } from 'eventsource-parser';
import { ModelError } from '../../agent/ports/model.ts';
import { type Adapter, makerOf } from '../adapter.ts';
import { inDialect } from '../dialect.ts';
import { endpointOf } from '../endpoint.ts';
import { droppedStream, notAnApi, ServerError } from '../server-error.ts';
import { ReplyReader } from './reply.ts';
import { requestBody } from './request.ts';

/** Goes by the first character, not by what was asked or labelled: gateways get both wrong. */
async function readBody(bytes: AsyncIterable<Uint8Array>, reader: ReplyReader): Promise<void> {
  const decoder = new TextDecoder();
  let done = false;
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === 'error') throw new ServerError(data);
      if (data.trim() === '[DONE]') done = true;
      else if (!done && event !== 'ping' && data.trim()) reader.add(data);
    },
    onError({ field, value }) {
      // llama.cpp has sent errors in a field of their own.
      if (field === 'error') throw new ServerError(value ?? '');
    },
  });
  let first: string | undefined;
  let whole = '';
  for await (const piece of bytes) {
    const text = decoder.decode(piece, { stream: true });
    first ??= text.trimStart()[0];
    if (first === '<') throw notAnApi();
    if (first === '{') whole += text;
    else parser.feed(text);
    if (done) return;
  }
  if (whole) {
    if (!reader.add(whole)) throw notAnApi();
    return;
  }
  parser.feed('\n\n');
  if (!done && !reader.finished) throw droppedStream();
}

export const openAiChat: Adapter = async (exchange) => {
  const { model, connection, draft } = exchange;
  const reader = new ReplyReader(draft, makerOf(model));
  const response = await inDialect(model, async (quirks) =>
    connection.post(endpointOf(model, 'chat/completions'), await requestBody(exchange, quirks)),
  );
  await readBody(connection.read(response), reader).catch((error) => {
    // Only the usage is lost when the connection fails after the reply's end.
    if (!(reader.finished && error instanceof ModelError) || error instanceof ServerError) throw error;
  });
  return reader.finish();
};
