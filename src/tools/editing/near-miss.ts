// Finds text that differs from what the model wrote only in spacing, kinds of quote or dash, or Unicode form.
import { diffArrays } from 'diff';
import type { Splice } from '../../workspace/splice.ts';
import { type IndentPair, indentTranslator } from './indentation.ts';
import { lineEndAt } from './line-ends.ts';

interface Token {
  /** Each line that is not blank starts with an `indent`, if an empty one. An `end` takes the spaces before it. */
  kind: 'indent' | 'text' | 'end';
  text: string;
  start: number;
}

const TOKEN = /\r\n?|\n|[^\S\r\n]+(?:\r\n?|\n)?|[\p{L}\p{M}\p{N}_]+|./gsu;

/** Past this many differing tokens, the edit is a rewrite with nothing worth keeping. */
const MOST_DIFFERENCES = 1500;

function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: piece, index: start } of text.matchAll(TOKEN)) {
    const opensLine = (tokens.at(-1)?.kind ?? 'end') === 'end';
    const blank = piece.trim() === '';
    if (/[\r\n]$/.test(piece)) tokens.push({ kind: 'end', text: piece, start });
    else {
      if (opensLine) tokens.push({ kind: 'indent', text: blank ? piece : '', start });
      if (!opensLine || !blank) tokens.push({ kind: 'text', text: piece, start });
    }
  }
  return tokens;
}

/** The same for tokens that a model may write one for another. */
function likenessOf({ kind, text }: Token): string {
  if (kind !== 'text') return kind === 'end' ? '\n' : '\t';
  if (text.trim() === '') return ' ';
  if ('“”„‟'.includes(text)) return '"';
  if ('‘’‚‛'.includes(text)) return "'";
  return '‐‑‒–—−'.includes(text) ? '-' : text.normalize();
}

/** The file's tokens at each place that fits, one for each of `wanted`. Two places are enough to know of. */
function placesOf(wanted: Token[], file: Token[]): Token[][] {
  // The text may start anywhere in a line, so its first indent is not looked for.
  const skipped = wanted[0]?.kind === 'indent' ? 1 : 0;
  const joined = (tokens: Token[]) => `\0${tokens.map((token) => likenessOf(token).replace('\0', '')).join('\0')}\0`;
  const [haystack, needle] = [joined(file), joined(wanted.slice(skipped))];
  const places: Token[][] = [];
  for (let at = haystack.indexOf(needle); at >= 0 && places.length < 2; at = haystack.indexOf(needle, at + 1)) {
    const first = haystack.slice(0, at).split('\0').length - 1;
    const place = file.slice(first, first + wanted.length - skipped);
    const before = file[first - 1];
    const inMidLine: Token = { kind: 'text', text: '', start: place[0]?.start ?? 0 };
    places.push(skipped ? [before?.kind === 'indent' ? before : inMidLine, ...place] : place);
  }
  return places;
}

/** The new text, in which all that the edit leaves alone is spelled as the file has it. */
function rewrite(text: string, old: Token[], actual: Token[], replacement: Token[]): string | undefined {
  const pairs = old.flatMap((token, index): IndentPair[] =>
    actual[index]?.kind === 'indent' ? [[token.text, actual[index].text]] : [],
  );
  // A first line without its indent, above lines with theirs, merely starts after the indent.
  const startsLate = pairs.length > 1 && old[0]?.text === '' && pairs.slice(1).every(([one, other]) => one === other);
  const translate = indentTranslator(startsLate ? pairs.slice(1) : pairs, /^\t/m.test(text));
  const lineEnd = lineEndAt(text, actual[0]?.start ?? 0);
  const parts = diffArrays(old, replacement, {
    comparator: (one, other) => one.kind === other.kind && one.text === other.text,
    maxEditLength: MOST_DIFFERENCES,
  }) ?? [{ value: replacement, added: true, removed: false }];
  let result = '';
  let position = 0;
  for (const { value, added, removed } of parts) {
    for (const token of value) {
      const kept = added ? undefined : actual[position++];
      if (removed) continue;
      if (token === replacement[0] && token.kind === 'indent' && token.text === old[0]?.text) result += actual[0]?.text;
      else if (token.kind === 'indent' && translate) result += translate(token.text);
      else if (kept) result += kept.text;
      else if (token.kind === 'indent') return undefined;
      else result += token.text.replace('\n', lineEnd);
    }
  }
  return result;
}

/** The splice for the one place that nearly holds `old`. Both strings have line feeds for their line ends. */
export function nearMiss(text: string, old: string, replacement: string): Splice | undefined {
  if (old.trim() === '') return undefined;
  const spare = old.slice(Math.max(old.trimEnd().length, old.lastIndexOf('\n') + 1));
  const lessSpare = (written: string) => (spare && written.endsWith(spare) ? written.slice(0, -spare.length) : written);
  const wanted = tokenise(lessSpare(old));
  const [place, another] = placesOf(wanted, tokenise(text));
  const [first, last] = [place?.[0], place?.at(-1)];
  if (!place || !first || !last || another) return undefined;
  const [start, end] = [first.start, last.start + last.text.length];
  // The edit has been made already. Making it again would shift the lines once more.
  if (text.slice(start, end).replaceAll('\r', '') === replacement) return undefined;
  const rewritten = rewrite(text, wanted, place, tokenise(lessSpare(replacement)));
  return rewritten === undefined ? undefined : { start, end, text: rewritten };
}
