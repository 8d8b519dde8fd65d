import { linesAround } from '../../workspace/find-lines.ts';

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
  const printed = [path];
  let next: number | undefined;
  for (const { number, start, line } of linesAround(text, starts, before, after)) {
    if (number > (next ?? number) && before + after > 0) printed.push('--');
    const mark = matching.has(start) ? ':' : '-';
    printed.push(`${number}${mark}${shorten(line, literals)}`);
    next = number + 1;
  }
  return printed;
}
