// "OpenAI-compatible" servers each refuse something. What one refused is remembered, and not sent to it again.
import type { ModelSettings } from '../../agent/settings/schema.ts';
import { ServerError } from '../server-error.ts';

const REFUSALS = {
  'no-stream-options': /stream_options|include_usage/,
  'max-completion-tokens': /use\W+max_completion_tokens/i,
  'no-temperature': /(unsupported|not support)[^.]*temperature|temperature[^.]*(unsupported|not support)/i,
  'short-ids': /tool.call.ids?\b.*(length of 9|length 9)/i,
  'reasoning-always': /reasoning_content.*(must be passed|missing)|missing\W+reasoning_content/i,
  'no-reasoning':
    /reasoning.*(unsupported|not permitted|not allowed)|(extra_forbidden|unknown|unrecognized).*reasoning/i,
  'signatures-always': /thought_signature/,
  'no-images':
    /(image|vision|multi-?modal).*(not supported|unsupported|only supported)|(not support|not a|support) (image|vision|multi-?modal)|mmproj|unknown variant .image_url/i,
  'strict-turns': /roles must alternate|unexpected role .user. after role .tool/i,
};

export type Quirk = keyof typeof REFUSALS;

const learned = new Map<string, Quirk[]>();
const keyOf = (model: ModelSettings): string => `${model.baseUrl} ${model.name}`;

export const quirksOf = (model: ModelSettings): Quirk[] => learned.get(keyOf(model)) ?? [];

/** True when the error names a quirk that the request did not yet allow for, so that it is worth sending again. */
export function learnFrom(error: unknown, model: ModelSettings, sentWith: Quirk[]): boolean {
  if (!(error instanceof ServerError) || error.aboutKey || error.kind === 'overflow') return false;
  const quirk = (Object.keys(REFUSALS) as Quirk[]).find(
    (name) => !sentWith.includes(name) && REFUSALS[name].test(error.said),
  );
  if (quirk) learned.set(keyOf(model), [...new Set([...quirksOf(model), quirk])]);
  return quirk !== undefined;
}
