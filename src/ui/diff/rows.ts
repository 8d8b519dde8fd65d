import { diffWordsWithSpace, structuredPatch } from 'diff';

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

const PATIENCE_MS = 500;
const LONGEST_REWORDED_LINE = 500;

function hunksOf(before: string, after: string) {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: PATIENCE_MS });
  if (patch) return patch.hunks;
  // Two long texts with little in common: showing one as removed and the other as added is true, and quick.
  const signed = (sign: string, text: string) =>
    text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => sign + line);
  return [{ oldStart: 1, newStart: 1, lines: [...signed('-', before), ...signed('+', after)] }];
}

/** Where as many lines are added as were just removed, each is taken to reword the one at its position. */
function pairRewordings(lines: Line[]): void {
  const signs = lines.map((line) => line.sign).join('');
  for (const { index, 1: removed = '', 2: added = '' } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (const [offset, old] of lines.slice(index, index + removed.length).entries()) {
      const fresh = lines[index + removed.length + offset];
      if (fresh) [old.counterpart, fresh.counterpart] = [fresh.text, old.text];
    }
  }
}

export function diffRows(before: string, after: string): Row[] {
  return hunksOf(before, after).flatMap((hunk, index): Row[] => {
    let { oldStart, newStart } = hunk;
    const lines: Line[] = [];
    for (const line of hunk.lines) {
      const [sign, text, last] = [line[0], line.slice(1), lines.at(-1)];
      if (sign === '-') lines.push({ sign, text, before: oldStart++ });
      else if (sign === '+') lines.push({ sign, text, after: newStart++ });
      else if (sign === ' ') lines.push({ sign, text, before: oldStart++, after: newStart++ });
      else if (last) last.unterminated = true;
    }
    pairRewordings(lines);
    return index === 0 ? lines : [{ sign: 'gap' }, ...lines];
  });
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
