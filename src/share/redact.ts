import { escapePattern } from '../agent/escape.ts';
import { mapStrings, stringsIn } from './json-walk.ts';
import { SECRET_PATTERNS, tokenFinder } from './secret-rules.ts';

export const REDACTED = '[redacted]';

type Range = [start: number, end: number];

/** A regular expression can hold only so many alternatives. */
const LITERALS_PER_PATTERN = 200;

/** Unlikely to be an ordinary word too, and so safe to remove wherever it stands. */
const isDistinctive = (secret: string) => secret.length >= 8 && /\d/.test(secret) && /[a-z]/i.test(secret);

function patternsFor(literals: Set<string>): RegExp[] {
  const longestFirst = [...literals].sort((a, b) => b.length - a.length).map(escapePattern);
  return Array.from({ length: Math.ceil(longestFirst.length / LITERALS_PER_PATTERN) }, (_, index) => {
    const batch = longestFirst.slice(index * LITERALS_PER_PATTERN, (index + 1) * LITERALS_PER_PATTERN);
    return new RegExp(`(${batch.join('|')})`, 'dg');
  });
}

/** In order, with those that overlap joined, so that no part of a secret outlives another's removal. */
function rangesIn(text: string, patterns: RegExp[]): Range[] {
  const found = patterns.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match) => match.indices?.[1] as Range),
  );
  const joined: Range[] = [];
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/**
 * A copy of a JSON value without the `known` secrets and those that the rules find. A secret that is recognised in one
 * place is removed from all.
 */
export function redact<Value>(value: Value, known: string[]): { value: Value; removed: number } {
  const texts = stringsIn(value);
  const findTokens = tokenFinder();
  const literals = new Set(known.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]));
  for (const text of texts) {
    for (const token of findTokens(text)) literals.add(token);
    for (const range of rangesIn(text, SECRET_PATTERNS)) {
      const secret = text.slice(...range);
      if (isDistinctive(secret) && !secret.includes('\n')) literals.add(secret);
    }
  }

  const patterns = [...SECRET_PATTERNS, ...patternsFor(literals)];
  const removed = new Set<string>();
  const cleaned = new Map<string, string>();
  for (const text of texts) {
    let clean = '';
    let kept = 0;
    for (const [start, end] of rangesIn(text, patterns)) {
      removed.add(text.slice(start, end));
      clean += text.slice(kept, start) + REDACTED;
      kept = end;
    }
    if (kept) cleaned.set(text, clean + text.slice(kept));
  }
  return { value: mapStrings(value, (text) => cleaned.get(text) ?? text), removed: removed.size };
}
