import { joinBytes } from '../../agent/bytes.ts';
import type { Image } from '../../agent/log/records.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { Message } from '../../agent/ports/model.ts';
import { type Exchange, ownData } from '../adapter.ts';
import type { Quirk } from '../dialect.ts';
import { base64Of, inTurns, NO_IMAGES, remembering, shortId, type Writer, wireId, wireName } from '../history.ts';
import { MADE_UP_RESULTS } from '../text-protocol.ts';
import type { CallData, ReplyData } from './reply.ts';

/** `images` is the user message that shows a tool's images, since a tool message holds only text. */
interface Encoded {
  json: string;
  images?: string;
}

/** What Gemini takes in place of a signature on a call that it did not make. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** Half a surrogate pair, as a cut can leave, makes some servers fail. */
const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, inner) => (typeof inner === 'string' ? inner.toWellFormed() : inner));

const idOf = (id: string, { quirks }: Writer): string => (quirks.includes('short-ids') ? shortId(id) : wireId(id));

async function userMessage(text: string, images: Image[] | undefined, { blobs, quirks }: Writer): Promise<object> {
  if (!images?.length) return { role: 'user', content: text };
  if (quirks.includes('no-images')) return { role: 'user', content: `${text}\n${NO_IMAGES}` };
  const parts = images.map(async (image) => ({
    type: 'image_url',
    image_url: { url: `data:${image.mediaType};base64,${await base64Of(image, blobs)}` },
  }));
  return { role: 'user', content: [...(text ? [{ type: 'text', text }] : []), ...(await Promise.all(parts))] };
}

function reasoningFields(message: Extract<Message, { role: 'assistant' }>, { model, quirks }: Writer): object {
  if (quirks.includes('reasoning-always')) return { reasoning_content: message.reasoning ?? '' };
  const data = ownData<ReplyData>(model, message.providerData);
  if (!data || quirks.includes('no-reasoning')) return {};
  if (data.details) return { reasoning_details: data.details };
  // Only a turn that calls tools goes on from its reasoning.
  return data.field && message.calls.length ? { [data.field]: message.reasoning } : {};
}

function assistantMessage(message: Extract<Message, { role: 'assistant' }>, writer: Writer): object {
  const calls = message.calls.map((call) => ({
    id: idOf(call.id, writer),
    type: 'function',
    function: { name: wireName(call.name), arguments: toJson(call.input) },
    extra_content:
      ownData<CallData>(writer.model, call.providerData)?.extra ??
      (writer.quirks.includes('signatures-always') ? UNSIGNED : undefined),
  }));
  return {
    role: 'assistant',
    content: message.text || null,
    ...reasoningFields(message, writer),
    tool_calls: calls.length ? calls : undefined,
  };
}

async function encode(message: Message, writer: Writer): Promise<Encoded> {
  switch (message.role) {
    case 'user':
      return { json: toJson(await userMessage(message.text, message.images, writer)) };
    case 'assistant':
      return { json: toJson(assistantMessage(message, writer)) };
    case 'tool': {
      const json = toJson({ role: 'tool', tool_call_id: idOf(message.call, writer), content: message.text });
      if (!message.images?.length) return { json };
      return { json, images: toJson(await userMessage(`From ${message.name}:`, message.images, writer)) };
    }
  }
}

const utf8 = (text: string): Bytes => new TextEncoder().encode(text);
/** A message as an item of a list, with the comma before it. */
const item = (json: string): Bytes => utf8(`,${json}`);

/** Kept as bytes, since joining and encoding a long history anew would be most of a step's work. */
const encodeEach = remembering(async (message, writer) => {
  const { json, images } = await encode(message, writer);
  return { role: message.role, json: item(json), images: images && item(images) };
});

async function encodeAll(messages: Message[], writer: Writer): Promise<Bytes[]> {
  const pieces: Bytes[] = [];
  const images: Bytes[] = [];
  for (const message of await encodeEach(messages, writer)) {
    // Nothing may stand between the results of one reply's calls.
    if (images.length && message.role !== 'tool') pieces.push(...images.splice(0));
    pieces.push(message.json);
    if (message.images) images.push(message.images);
  }
  return pieces.concat(images);
}

export async function requestBody({ model, request, blobs }: Exchange, quirks: Quirk[]): Promise<Bytes> {
  const history = quirks.includes('strict-turns') ? inTurns(request.messages) : request.messages;
  const messages = await encodeAll(history, { model, blobs, quirks });
  if (request.system) messages.unshift(item(toJson({ role: 'system', content: request.system })));
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  const head = JSON.stringify({
    model: model.name,
    stream: model.stream,
    stream_options: model.stream && !quirks.includes('no-stream-options') ? { include_usage: true } : undefined,
    [quirks.includes('max-completion-tokens') ? 'max_completion_tokens' : 'max_tokens']: model.maxOutputTokens,
    temperature: quirks.includes('no-temperature') ? undefined : model.temperature,
    stop: model.toolCalls === 'text' && !quirks.includes('no-stop') ? MADE_UP_RESULTS : undefined,
    tools: tools.length ? tools : undefined,
  });
  if (messages[0]) messages[0] = messages[0].subarray(1);
  return joinBytes([utf8(`${head.slice(0, -1)},"messages":[`), ...messages, utf8(']}')]);
}
