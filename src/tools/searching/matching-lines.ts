import { lineEnd, lineStart } from './matcher.ts';

const SHOWN_CHARACTERS = 400;

/** The part of a long line around the first of the literals. */
function shorten(line: string, literals: string[]): string {
  if (line.length <= SHOWN_CHARACTERS) return line;
  const lower = line.toLowerCase();
  const found = literals.map((literal) => lower.indexOf(literal.toLowerCase())).find((position) => position >= 0);
  const start = Math.max(0, (found ?? 0) - SHOWN_CHARACTERS / 4);
  const end = start + SHOWN_CHARACTERS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}

/** The lines that start at `starts`, and those around them, as ripgrep prints them. */
export function matchingLines(
  { path, text }: { path: string; text: string },
  starts: number[],
  { before, after, literals }: { before: number; after: number; literals: string[] },
): string[] {
  const matching = new Set(starts);
  const printed: string[] = [];
  let [position, number] = [0, 1];
  for (const start of starts) {
    let from = start;
    for (let count = 0; count < before && from > position; count++) from = lineStart(text, from - 1);
    if (from > position && printed.length > 0 && before + after > 0) printed.push('--');
    for (; position < from; number++) position = lineEnd(text, position) + 1;
    let to = start;
    for (let count = 0; count < after && to < text.length; count++) to = lineEnd(text, to) + 1;
    for (; position <= to && position < text.length; number++) {
      const end = lineEnd(text, position);
      const mark = matching.has(position) ? ':' : '-';
      printed.push(`${path}${mark}${number}${mark}${shorten(text.slice(position, end), literals)}`);
      position = end + 1;
    }
  }
  return printed;
}
