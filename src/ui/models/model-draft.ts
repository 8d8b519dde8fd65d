import type { ModelSettings } from '../../agent/settings/schema.ts';

/** A model's settings as its form holds them. An empty field stands for the default. */
export type ModelDraft = Record<Exclude<keyof ModelSettings, 'stream'>, string> & { stream: boolean };

export const draftOf = (model?: ModelSettings): ModelDraft => ({
  id: model?.id ?? '',
  api: model?.api ?? 'openai-chat',
  baseUrl: model?.baseUrl ?? '',
  name: model?.name ?? '',
  apiKey: model?.apiKey ?? '',
  contextTokens: `${model?.contextTokens ?? ''}`,
  maxOutputTokens: `${model?.maxOutputTokens ?? ''}`,
  temperature: `${model?.temperature ?? ''}`,
  stallSeconds: `${model?.stallSeconds ?? ''}`,
  headers: Object.entries(model?.headers ?? {})
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n'),
  stream: model?.stream ?? true,
  toolCalls: model?.toolCalls ?? 'auto',
  profile: model?.profile ?? 'auto',
});

const numberOf = (text: string) => (text.trim() ? Number(text.replaceAll(',', '')) : undefined);

/** Without a scheme, a machine's own name or number is taken to be plain HTTP, and a domain HTTPS. */
function addressOf(typed: string): string {
  // Chromium would take any words for a host's name.
  if (/\s/.test(typed)) return '';
  if (!typed || typed.includes('://')) return typed;
  return `${/^([^./]+|[\d.]+)(:\d+)?(\/|$)/.test(typed) ? 'http' : 'https'}://${typed}`;
}

/** A line that is no header has no value, and so fails validation. */
function headersOf(text: string) {
  const lines = text.split('\n').filter((line) => line.trim());
  const pairs = lines
    .map((line) => /^\s*([\w-]+)\s*:(.*)$/.exec(line))
    .map((match) => [match?.[1], match?.[2]?.trim()]);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** What the form says, to be validated against `ModelSettings`. */
export const settingsOf = (draft: ModelDraft): Record<keyof ModelSettings, unknown> => ({
  ...draft,
  id: draft.id.trim() || draft.name.trim(),
  name: draft.name.trim(),
  baseUrl: addressOf(draft.baseUrl.trim()),
  apiKey: draft.apiKey.trim() || undefined,
  contextTokens: numberOf(draft.contextTokens),
  maxOutputTokens: numberOf(draft.maxOutputTokens),
  temperature: numberOf(draft.temperature),
  stallSeconds: numberOf(draft.stallSeconds),
  headers: headersOf(draft.headers),
});
