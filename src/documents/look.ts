import { parseInline } from './markdown/inline.ts';
import { plainText } from './markdown/print.ts';

/** The house style of every new document, so that a report, its workbook and its deck look like one set. */
export const COLOURS = {
  text: '1F2937',
  heading: '1F3864',
  muted: '6B7280',
  line: 'C9D1DC',
  tint: 'EAF0F8',
  link: '0563C1',
  series: ['2F5597', 'ED9B40', '3FA28B', '8FAADC', 'C8553D', '7F7F7F'],
} as const;

/** On every Korean Windows, and it sets Latin text well. */
export const FONT = '맑은 고딕';

/** In points. */
export const A4 = { width: 595.3, height: 841.9, margin: 65 };

/** Roughly how wide a line is, in ems. It errs on the wide side, since the reader's fonts are unknown. */
export function emsOf(line: string): number {
  let ems = 0;
  for (const character of line)
    ems += character >= '\u1100' ? 1 : character === ' ' ? 0.36 : /[A-Z%@mw]/.test(character) ? 0.72 : 0.56;
  return ems;
}

/** How many lines `text` takes in a box `ems` wide, if it wraps between words. */
export function linesOf(text: string, ems: number): number {
  let lines = 0;
  for (const line of text.split('\n')) {
    let used = 0;
    lines++;
    for (const word of line.split(' ')) {
      const width = emsOf(word);
      if (used > 0 && used + width > ems) [lines, used] = [lines + 1, 0];
      const extra = Math.max(0, Math.ceil(width / ems) - 1);
      lines += extra;
      used += width - extra * ems + emsOf(' ');
    }
  }
  return lines;
}

/** Shares out a table's width, `ems` in all. Short columns keep what they need, and long ones wrap. */
export function columnShares(rows: string[][], ems: number): number[] {
  const widest = (cell = '') => Math.max(...plainText(parseInline(cell)).split('\n').map(emsOf));
  const needs = (rows[0] ?? []).map(
    (_, column) => rows.reduce((most, row) => Math.max(most, widest(row[column])), 2) * 1.15 + 1.6,
  );
  let [left, waiting] = [ems, needs.length];
  let cap = Number.POSITIVE_INFINITY;
  for (const need of needs.toSorted((a, b) => a - b)) {
    if (need > left / waiting) cap = Math.min(cap, left / waiting);
    else [left, waiting] = [left - need, waiting - 1];
  }
  const widths = needs.map((need) => Math.min(need, cap));
  const total = widths.reduce((sum, width) => sum + width, 0);
  return widths.map((width) => width / total);
}
