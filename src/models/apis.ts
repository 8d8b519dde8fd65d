import type { ModelSettings } from '../agent/settings/schema.ts';

/** What is known of an API without loading its adapter. */
interface ApiFacts {
  label: string;
  /** The end of its usual base URL, which people often leave out. */
  version: string;
  headers(key: string | undefined): Record<string, string>;
}

const bearer: ApiFacts['headers'] = (key) => ({ ...(key && { authorization: `Bearer ${key}` }) });

export const APIS: Record<ModelSettings['api'], ApiFacts> = {
  'openai-chat': { label: 'OpenAI chat', version: 'v1', headers: bearer },
  anthropic: {
    label: 'Anthropic',
    version: 'v1',
    headers: (key) => ({
      'anthropic-version': '2023-06-01',
      'anthropic-dangerous-direct-browser-access': 'true',
      ...(key && { 'x-api-key': key }),
    }),
  },
  'openai-responses': { label: 'OpenAI Responses', version: 'v1', headers: bearer },
  gemini: { label: 'Gemini', version: 'v1beta', headers: (key) => ({ ...(key && { 'x-goog-api-key': key }) }) },
};
