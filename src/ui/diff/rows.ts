import { diffWordsWithSpace } from 'diff';
import { keptLines } from './kept-lines.ts';

export interface Line {
  sign: ' ' | '+' | '-';
  text: string;
  /** Its number in the old file and in the new. */
  before?: number;
  after?: number;
  /** For a line that was reworded, the line that it replaced or that replaces it. */
  counterpart?: string;
  /** The last line of a file that does not end in a line end. */
  unterminated?: boolean;
}

export type Row = Line | { sign: 'gap' };

const CONTEXT_LINES = 3;
const LONGEST_REWORDED_LINE = 500;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function lineOf(sign: Line['sign'], line = '', before?: number, after?: number): Line {
  const unterminated = !line.endsWith('\n');
  return { sign, text: unterminated ? line : line.slice(0, -1), before, after, unterminated };
}

export function diffRows(beforeText: string, afterText: string): Row[] {
  const [before, after] = [linesOf(beforeText), linesOf(afterText)];
  const rows: Row[] = [];
  /** The next line of each text, and how many unchanged lines lie between it and the last row. */
  let [old, fresh, unshown] = [0, 0, 0];
  const showUnchanged = (back: number, count: number) => {
    for (let left = back; left > back - count; left--)
      rows.push(lineOf(' ', before[old - left], old - left + 1, fresh - left + 1));
  };
  const closeHunk = () => {
    const count = rows.length > 0 ? Math.min(unshown, CONTEXT_LINES) : 0;
    showUnchanged(unshown, count);
    unshown -= count;
  };

  for (const [oldEnd, freshEnd] of [...keptLines(before, after), [before.length, after.length] as const]) {
    if (oldEnd > old || freshEnd > fresh) {
      closeHunk();
      if (rows.length > 0 && unshown > CONTEXT_LINES) rows.push({ sign: 'gap' });
      showUnchanged(Math.min(unshown, CONTEXT_LINES), Math.min(unshown, CONTEXT_LINES));
      const removed = before.slice(old, oldEnd).map((line, at) => lineOf('-', line, old + at + 1));
      const added = after.slice(fresh, freshEnd).map((line, at) => lineOf('+', line, undefined, fresh + at + 1));
      // Where as many lines are added as were just removed, each is taken to reword the one at its position.
      if (removed.length === added.length)
        for (const [at, line] of removed.entries()) {
          const other = added[at] as Line;
          [line.counterpart, other.counterpart] = [other.text, line.text];
        }
      for (const line of removed.concat(added)) rows.push(line);
      [old, fresh, unshown] = [oldEnd, freshEnd, 0];
    }
    if (old < before.length) [old, fresh, unshown] = [old + 1, fresh + 1, unshown + 1];
  }
  closeHunk();
  return rows;
}

/** A line in pieces, of which the `changed` ones are not in its counterpart. */
export function piecesOf({ text, counterpart }: Line): { text: string; changed: boolean }[] {
  if (counterpart === undefined || text.length + counterpart.length > 2 * LONGEST_REWORDED_LINE)
    return [{ text, changed: false }];
  return diffWordsWithSpace(counterpart, text)
    .filter((piece) => !piece.removed)
    .map((piece) => ({ text: piece.value, changed: piece.added }));
}

/** Spells out the characters that would make a line read otherwise than it runs. */
export const revealed = (text: string): string =>
  text.replace(
    /[\u200b\u202a-\u202e\u2066-\u2069]/g,
    (hidden) => `‹U+${hidden.charCodeAt(0).toString(16).toUpperCase()}›`,
  );
