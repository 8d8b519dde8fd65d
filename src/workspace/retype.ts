import { diffArrays } from 'diff';
import type { Bytes } from '../agent/ports/files.ts';
import { type Splice, spliceBytes } from './splice.ts';
import { type TextFile, withLineFeeds } from './text.ts';

/** Past this many changed lines, all from the first change to the last is written again. */
const MOST_CHANGED_LINES = 2000;

const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

/** The line end that a text has most of. */
export function lineEndOf(text: string): string {
  const ends: Record<string, number> = { '\n': 0, '\r\n': 0, '\r': 0 };
  for (const [end] of text.matchAll(/\r\n?|\n/g)) ends[end] = (ends[end] ?? 0) + 1;
  return Object.entries(ends).reduce((most, other) => (other[1] > most[1] ? other : most))[0];
}

/**
 * The file with `typed` as its text. A text box knows only line feeds, so a line that reads as before keeps its
 * bytes, and any other gets the file's usual line end.
 */
export function retype(bytes: Bytes, file: TextFile, typed: string): Bytes {
  const lineEnd = lineEndOf(file.text);
  const lines = linesOf(file.text);
  const wanted = linesOf(withLineFeeds(typed));
  const parts = diffArrays(lines.map(withLineFeeds), wanted, { maxEditLength: MOST_CHANGED_LINES }) ?? [
    { value: lines, removed: true, added: false },
    { value: wanted, removed: false, added: true },
  ];
  const splices: Splice[] = [];
  let [line, at] = [0, 0];
  for (const { value, added, removed } of parts) {
    const start = at;
    if (!added) for (const end = line + value.length; line < end; line++) at += lines[line]?.length ?? 0;
    if (!added && !removed) continue;
    const text = added ? value.join('').replaceAll('\n', lineEnd) : '';
    const last = splices.at(-1);
    if (last?.end === start) Object.assign(last, { end: at, text: last.text + text });
    else splices.push({ start, end: at, text });
  }
  const retyped = spliceBytes(bytes, file, splices);
  // A lone carriage return before a lone line feed would read as one line end, and so lose a line.
  const lineCount = () => linesOf(new TextDecoder(file.encoding).decode(retyped)).length;
  if (!/\r(?!\n)/.test(file.text) || lineCount() === wanted.length) return retyped;
  return spliceBytes(bytes, file, [{ start: 0, end: at, text: wanted.join('').replaceAll('\n', lineEnd) }]);
}
