import { messageOf } from '../agent/failure.ts';
import { type Complete, ModelError } from '../agent/ports/model.ts';
import type { ModelSettings } from '../agent/settings/schema.ts';
import type { Adapter } from './adapter.ts';
import { Connection } from './connection.ts';
import { Draft, EndlessRepeat } from './draft.ts';
import { withoutSecrets } from './endpoint.ts';
import { openAiChat } from './openai-chat/index.ts';
import { sparingImages } from './refused-images.ts';
import { ServerError } from './server-error.ts';
import { asTextRequest, withProtocolCalls } from './text-protocol.ts';

async function adapterFor(api: ModelSettings['api']): Promise<Adapter> {
  switch (api) {
    case 'openai-chat':
      return openAiChat;
    case 'anthropic':
      return (await import('./sdk/anthropic.ts')).anthropic;
    case 'openai-responses':
      return (await import('./sdk/openai-responses.ts')).openAiResponses;
    case 'gemini':
      return (await import('./sdk/gemini.ts')).gemini;
  }
}

function asModelError(error: unknown, model: ModelSettings): ModelError {
  const failure =
    error instanceof ModelError
      ? error
      : new ModelError('refused', `The exchange with the model failed: ${messageOf(error)}`);
  failure.message = withoutSecrets(failure.message, model);
  if (failure instanceof ServerError) failure.said = withoutSecrets(failure.said, model);
  return failure;
}

export function createComplete(fetcher: typeof fetch): Complete<ModelSettings> {
  return async (model, request, { signal, blobs, onDelta }) => {
    const inText = model.toolCalls === 'text';
    const connection = new Connection(fetcher, model, signal);
    const draft = new Draft(onDelta);
    try {
      const adapter = await adapterFor(model.api);
      const rest = await sparingImages(request, (sent) =>
        adapter({ model, request: inText ? asTextRequest(sent) : sent, connection, draft, blobs }),
      );
      connection.close('finished');
      const reply = { ...draft.finish(), ...rest };
      return inText ? withProtocolCalls(reply, request.tools) : reply;
    } catch (error) {
      connection.close('abandoned');
      signal.throwIfAborted();
      if (error instanceof EndlessRepeat) return { ...draft.finish(), calls: [], cut: 'repeating' };
      throw asModelError(error, model);
    }
  };
}
