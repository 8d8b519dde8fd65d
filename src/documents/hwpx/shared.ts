import { printTable } from '../markdown/print.ts';
import { type PlacedText, placed } from '../table/grid.ts';

/** What HWP and HWPX have in common: they store one model of a document in two ways. */
export const CONTROL_LABELS: Record<string, string> = {
  header: 'Header',
  footer: 'Footer',
  footNote: 'Footnote',
  endNote: 'Endnote',
  hiddenComment: 'Comment',
};

/** The `#` marks for a paragraph in the style of this name, or nothing. */
export function headingMarks(style = ''): string {
  const level = /^(제목|title)$/i.test(style)
    ? 1
    : Number(/^(?:개요|제목|outline|heading) ?([1-6])$/i.exec(style)?.[1] ?? 0);
  return '#'.repeat(level);
}

/** A table whose cells each say where they stand. */
export const printCells = (cells: PlacedText[]): string => printTable(placed(cells).filter(({ length }) => length > 0));
