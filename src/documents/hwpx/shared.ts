import { printTable } from '../markdown/print.ts';
import { damaged } from '../refusal.ts';

/** What HWP and HWPX have in common: they store one model of a document in two ways. */
export const CONTROL_LABELS: Record<string, string> = {
  header: 'Header',
  footer: 'Footer',
  footNote: 'Footnote',
  endNote: 'Endnote',
  hiddenComment: 'Comment',
};

const MOST_CELLS = 1_000_000;
export const WIDEST_TABLE = 1024;

/** The `#` marks for a paragraph in the style of this name, or nothing. */
export function headingMarks(style = ''): string {
  const level = /^(제목|title)$/i.test(style)
    ? 1
    : Number(/^(?:개요|제목|outline|heading) ?([1-6])$/i.exec(style)?.[1] ?? 0);
  return '#'.repeat(level);
}

/** A table whose cells each say where they stand. */
export function printCells(cells: { row: number; column: number; blocks: string[] }[]): string {
  const rows = new Map<number, string[]>();
  for (const { row, column, blocks } of cells) {
    if (!(column >= 0 && column < WIDEST_TABLE) || rows.size * column > MOST_CELLS)
      throw damaged('a cell lies far outside its table');
    const texts = rows.get(row) ?? [];
    texts[column] = [texts[column], ...blocks].filter(Boolean).join('\n');
    rows.set(row, texts);
  }
  return printTable([...rows.values()]);
}
