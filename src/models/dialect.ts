// Servers of one API each refuse something else. What one refused is remembered, and not sent to it again.
import type { ModelSettings } from '../agent/settings/schema.ts';
import { ServerError } from './server-error.ts';

const REFUSALS = {
  'no-stream-options': /stream_options|include_usage/,
  'max-completion-tokens': /use\W+max_completion_tokens/i,
  'no-temperature': /(unsupported|not support)[^.]*temperature|temperature[^.]*(unsupported|not support|deprecated)/i,
  'no-stop': /(unsupported|not support)[^.]*\bstop\b/i,
  'short-ids': /tool.call.ids?\b.*(length of 9|length 9)/i,
  'reasoning-always': /reasoning_content.*(must be passed|missing)|missing\W+reasoning_content/i,
  'no-reasoning':
    /reasoning.*(unsupported|not permitted|not allowed)|(extra_forbidden|unknown|unrecognized).*reasoning|invalid\W+signature\W+in\W+thinking|encrypted content.*could not be/i,
  'no-thinking': /verified to generate reasoning summar|thinking.*(not supported|not permitted)|not support thinking/i,
  'signatures-always': /thought_signature/,
  'no-images':
    /(image|vision|multi-?modal).*(not supported|unsupported|only supported)|(not support|not a|support) (image|vision|multi-?modal)|mmproj|at most 0 image|unknown variant .image_url/i,
  'strict-turns': /roles must alternate|unexpected role .user. after role .tool/i,
};

/** A server may quote the whole request after its complaint, and these patterns take quadratic time. */
const READ_CHARACTERS = 4000;

export type Quirk = keyof typeof REFUSALS;

const learned = new Map<string, Quirk[]>();
const keyOf = (model: ModelSettings): string => `${model.baseUrl} ${model.name}`;

const quirksOf = (model: ModelSettings): Quirk[] => learned.get(keyOf(model)) ?? [];

function quirkIn(error: unknown, known: Quirk[]): Quirk | undefined {
  if (!(error instanceof ServerError) || error.aboutKey || error.kind === 'overflow') return undefined;
  const said = error.said.slice(0, READ_CHARACTERS);
  return (Object.keys(REFUSALS) as Quirk[]).find((name) => !known.includes(name) && REFUSALS[name].test(said));
}

/** Sends in the server's dialect, and again only when a refusal names a quirk not yet allowed for. */
export async function inDialect<Sent>(model: ModelSettings, send: (quirks: Quirk[]) => Promise<Sent>): Promise<Sent> {
  const quirks = quirksOf(model);
  try {
    return await send(quirks);
  } catch (error) {
    const quirk = quirkIn(error, quirks);
    if (!quirk) throw error;
    learned.set(keyOf(model), [...new Set([...quirksOf(model), quirk])]);
    return inDialect(model, send);
  }
}
