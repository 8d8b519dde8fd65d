import type { EventOf } from '../log/events.ts';
import type { Exchange, Note, Thread } from '../log/state.ts';
import type { ContextUse } from '../log/summary.ts';
import { DROPPED, isDroppable, visibleTurns } from './request.ts';

const IMAGE_TOKENS = 1200;
const MESSAGE_TOKENS = 6;

/** A first guess, which the server's own count then corrects. A Hangul syllable is about one token. */
export function estimateTokens(text: string): number {
  let wide = 0;
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) > 0x7f) wide++;
  return Math.ceil((text.length - wide) / 3.6 + wide);
}

const tokensOf = ({ text, images }: { text: string; images?: unknown[] }): number =>
  MESSAGE_TOKENS + estimateTokens(text) + (images?.length ?? 0) * IMAGE_TOKENS;

function remembered<Key extends object, Value>(compute: (key: Key) => Value, keep = (_: Key) => true) {
  const values = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    const known = values.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    if (keep(key)) values.set(key, value);
    return value;
  };
}

export const noteTokens = remembered((note: Note) => tokensOf(note));

export const exchangeTokens = remembered(
  ({ reply, calls }: Exchange) => {
    const results = calls.flatMap(({ finished }) => finished?.result ?? []);
    const written = reply.calls.map(({ name, input }) => name + JSON.stringify(input)).join('');
    return {
      reply: tokensOf({ text: reply.text + written }),
      results: sum(results.map(tokensOf)),
      dropped: sum(results.map((result) => tokensOf(isDroppable(result) ? { text: DROPPED } : result))),
    };
  },
  ({ calls }) => calls.every(({ finished }) => finished),
);

const preambleTokens = remembered(({ system, tools }: EventOf<'preamble-set'>) => ({
  system: estimateTokens(system),
  tools: estimateTokens(JSON.stringify(tools)),
}));

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function guessedUse(thread: Thread): ContextUse {
  const use = { system: 0, tools: 0, instructions: 0, conversation: 0, results: 0 };
  if (thread.preamble) Object.assign(use, preambleTokens(thread.preamble));
  for (const turn of visibleTurns(thread)) {
    if (turn.kind === 'note') {
      use[turn.source === 'instructions' || turn.source === 'skill' ? 'instructions' : 'conversation'] +=
        noteTokens(turn);
      continue;
    }
    const { reply, results, dropped } = exchangeTokens(turn);
    use.conversation += reply;
    use.results += turn.seq <= thread.droppedThrough ? dropped : results;
  }
  return use;
}

/** Our own count of the next request, before correction. */
export const estimateRequest = (thread: Thread): number => sum(Object.values(guessedUse(thread)));

/** The server's count of the last request over ours. Bounded, since a server that truncates counts too few. */
export function correctionOf({ last }: Thread): number {
  const { usage, estimated } = last?.reply ?? {};
  return usage?.input && estimated ? Math.min(Math.max(usage.input / estimated, 0.6), 4) : 1;
}

export function contextUse(thread: Thread): ContextUse {
  const use = guessedUse(thread);
  const correction = correctionOf(thread);
  for (const part of Object.keys(use) as (keyof ContextUse)[]) use[part] = Math.round(use[part] * correction);
  return use;
}
