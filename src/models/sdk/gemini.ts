import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { sdkAdapter } from './adapter.ts';

const CANNOT_THINK = /gemma|gemini-(1\.|2\.0)/;

export const gemini = sdkAdapter({
  open: (settings, name) => createGoogleGenerativeAI(settings).languageModel(name),
  options: ({ model }, _prompt, thinks) =>
    thinks && !CANNOT_THINK.test(model.name)
      ? { providerOptions: { google: { thinkingConfig: { includeThoughts: true } } } }
      : {},
});
