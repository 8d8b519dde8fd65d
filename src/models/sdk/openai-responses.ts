import { createOpenAI } from '@ai-sdk/openai';
import { sdkAdapter } from './adapter.ts';

export const openAiResponses = sdkAdapter({
  open: (settings, name) => createOpenAI(settings).responses(name),
  // Left unsaid, this API holds tools to strict mode, in which the model must fill every optional argument.
  strictTools: false,
  // Nothing is stored on the server, so reasoning comes back encrypted and is replayed from the log.
  options: (_exchange, _prompt, thinks) => ({
    providerOptions: { openai: { store: false, reasoningSummary: thinks ? 'auto' : undefined } },
  }),
});
