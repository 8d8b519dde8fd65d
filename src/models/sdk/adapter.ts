// The AI SDK's provider packages speak each API. The connection, its errors and its time-out stay ours.
import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3Prompt,
} from '@ai-sdk/provider';
import { type Adapter, type Exchange, makerOf } from '../adapter.ts';
import { inDialect, type Quirk } from '../dialect.ts';
import { endpointOf, rootOf } from '../endpoint.ts';
import { notAnApi } from '../server-error.ts';
import { promptOf } from './prompt.ts';
import { PartReader, streamError } from './reply.ts';

interface Provider {
  open(settings: { baseURL: string; apiKey: string; fetch: typeof fetch }, name: string): LanguageModelV3;
  strictTools?: boolean;
  /** `thinks` is false once the server has refused to think aloud. */
  options(exchange: Exchange, prompt: LanguageModelV3Prompt, thinks: boolean): Partial<LanguageModelV3CallOptions>;
}

/** Of the SDK's headers only the beta flags are sent: the others, its user agent above all, fail preflights. */
function fetchThrough({ model, connection }: Exchange, onFailure: (error: unknown) => void): typeof fetch {
  return async (url, init) => {
    const beta = new Headers(init?.headers).get('anthropic-beta');
    const endpoint = endpointOf(model, String(url).slice(rootOf(model).length + 1));
    const response = await connection.post(endpoint, String(init?.body), beta ? { 'anthropic-beta': beta } : {});
    if (response.headers.get('content-type')?.includes('text/html')) throw notAnApi();
    const pieces = connection.read(response);
    const body = new ReadableStream({
      async pull(controller) {
        const piece = await pieces.next().catch((error) => {
          onFailure(error);
          throw error;
        });
        if (piece.done) controller.close();
        else controller.enqueue(piece.value);
      },
    });
    return new Response(body, { headers: response.headers });
  };
}

async function callOptions(provider: Provider, exchange: Exchange, quirks: Quirk[]) {
  const { model, request } = exchange;
  const prompt = await promptOf(exchange, quirks);
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    name,
    description,
    inputSchema: parameters,
    strict: provider.strictTools,
  }));
  return {
    prompt,
    tools,
    maxOutputTokens: model.maxOutputTokens,
    temperature: quirks.includes('no-temperature') ? undefined : model.temperature,
    ...provider.options(exchange, prompt, !quirks.includes('no-thinking')),
  };
}

export function sdkAdapter(provider: Provider): Adapter {
  return async (exchange) => {
    const { model, draft } = exchange;
    // The SDK wraps a failure of the body in errors of its own, which lose its kind.
    let failure: unknown;
    const fetch = fetchThrough(exchange, (error) => {
      failure = error;
    });
    // The connection sets the real key, so the SDK never holds it.
    const client = provider.open({ baseURL: rootOf(model), apiKey: 'unused', fetch }, model.name);
    const reader = new PartReader(draft, makerOf(model));
    try {
      const result = await inDialect(model, async (quirks) => {
        const options = await callOptions(provider, exchange, quirks);
        return model.stream ? client.doStream(options) : client.doGenerate(options);
      });
      if ('stream' in result) for await (const part of result.stream) reader.add(part);
      else reader.addWhole(result);
    } catch (error) {
      throw failure ?? (APICallError.isInstance(error) ? streamError(error) : error);
    }
    return reader.finish();
  };
}
