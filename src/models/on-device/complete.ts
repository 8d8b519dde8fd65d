// The engine speaks OpenAI's chat format, so it stands in for a server behind that adapter.
import type { ChatCompletionChunk, ChatCompletionParams } from '@wllama/wllama';
import { type Complete, type Message, ModelError, type ModelRequest } from '../../agent/ports/model.ts';
import { type DeviceModel, ModelSettings } from '../../agent/settings/schema.ts';
import { NO_IMAGES } from '../history.ts';
import { createComplete } from '../index.ts';
import type { Engine } from './engine.ts';
import { grammarOf } from './grammar.ts';
import type { Watch } from './sources.ts';

/** One batch on a slow CPU can take minutes, and a local engine has no connection to lose. */
const STALL_SECONDS = 3600;

const withoutImages = (message: Message): Message =>
  message.role !== 'assistant' && message.images?.length
    ? { ...message, text: `${message.text}\n${NO_IMAGES}`, images: undefined }
    : message;

/** What a request in the text protocol gains on this engine. */
function textToolsOf({ system, tools }: ModelRequest, { messages }: ChatCompletionParams, engine: Engine) {
  if (!tools.length) return {};
  const grammar = grammarOf(tools);
  if (engine.template !== 'lists-tools') return { grammar };
  // Told of tools in other words than it was trained on, a small model says that it has made a change, and calls nothing.
  const own: ChatCompletionParams['messages'] = [{ role: 'system', content: system }, ...messages.slice(1)];
  return { grammar, messages: own, chat_template_kwargs: { tools } };
}

function failureOf(error: unknown, engine: Engine): ModelError {
  const said = engine.explain(error);
  const message = `${error} ${said}`;
  if (/exceeds? the (available )?context|context size has been exceeded/i.test(message))
    return new ModelError('overflow', `The conversation does not fit the model’s context: ${error}`);
  return new ModelError('refused', `The on-device model failed: ${said}`);
}

/** Resolves or rejects only once the engine is free again. */
export function completeOn(engine: Engine, onProgress: Watch['onProgress']): Complete<DeviceModel> {
  return async (model, request, options) => {
    const inText = model.toolCalls === 'auto' ? engine.template !== 'writes-calls' : model.toolCalls === 'text';
    let working: Promise<void> | undefined;
    let failure: unknown;

    const answer: typeof fetch = async (_address, init) => {
      const asked: ChatCompletionParams = await new Response(init?.body).json();
      const { readable, writable } = new TransformStream<string, string>();
      const writer = writable.getWriter();
      const onChunk = (chunk: ChatCompletionChunk) => {
        const { total = 0, cache = 0, processed = 0 } = chunk.prompt_progress ?? {};
        if (total > cache) onProgress('reading', (processed - cache) / (total - cache));
        void writer.write(`data: ${JSON.stringify(chunk)}\n\n`);
      };
      working = engine
        .chat(
          { ...asked, ...(inText && textToolsOf(request, asked, engine)), abortSignal: init?.signal ?? undefined },
          onChunk,
        )
        .catch((error) => {
          if (!init?.signal?.aborted) failure = error;
        })
        .finally(() => void writer.close());
      return new Response(readable.pipeThrough(new TextEncoderStream()));
    };

    const { id, name, contextTokens, maxOutputTokens, temperature } = model;
    const server = ModelSettings.parse({
      ...{ id, name, contextTokens, maxOutputTokens, temperature },
      api: 'openai-chat',
      baseUrl: 'http://on-device.invalid',
      toolCalls: inText ? 'text' : 'native',
      stallSeconds: STALL_SECONDS,
    });
    try {
      return await createComplete(answer)(
        server,
        { ...request, messages: request.messages.map(withoutImages) },
        options,
      );
    } catch (error) {
      throw failure === undefined ? error : failureOf(failure, engine);
    } finally {
      await working;
    }
  };
}
