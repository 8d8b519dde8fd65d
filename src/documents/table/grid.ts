import { LIMITS } from '../../agent/limits.ts';
import { damaged } from '../refusal.ts';
import type { Rectangle } from '../xlsx/address.ts';

/** A date is a `Date` whose UTC fields are what the cell shows. */
export type Plain = string | number | boolean | Date | null;

/** A sheet, a delimited file or a document's table, as it stands. Rows start at A1, and are all as wide. */
export interface Grid {
  name: string;
  rows: Plain[][];
  merges: Rectangle[];
  hidden?: boolean;
  /** The words just above a document's table, which often give its unit. */
  caption?: string;
  /** The columns, from 0, that show their numbers as percentages. */
  percents?: Set<number>;
  /** Whether 12,5 is twelve and a half. */
  decimalComma?: boolean;
}

/** A cell of a document's table. Rows and columns count from 0; `down` and `across` are how many it spans. */
export interface PlacedText {
  row: number;
  column: number;
  down?: number;
  across?: number;
  text: string;
}

export const WIDEST_TABLE = 1024;

/** Rows of texts, with holes where a merged cell covers one. */
export function placed(cells: PlacedText[]): (string | undefined)[][] {
  const rows: string[][] = [];
  for (const { row, column, text } of cells) {
    if (!(column >= 0 && column < WIDEST_TABLE) || row * column > LIMITS.tableCells)
      throw damaged('a cell lies far outside its table');
    const texts = rows[row] ?? [];
    texts[column] = [texts[column], text].filter(Boolean).join('\n');
    rows[row] = texts;
  }
  return Array.from(rows, (texts) => texts ?? []);
}

export function squared(rows: (Plain | undefined)[][]): Plain[][] {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return rows.map((row) => Array.from({ length: width }, (_, at) => (row[at] === '' ? null : (row[at] ?? null))));
}

/** A document's tables are named by their numbers, from 1. */
export function gridOf(index: number, cells: PlacedText[], caption = ''): Grid {
  const merges = cells
    .map(({ row, column, down, across }) => ({
      top: row + 1,
      left: column + 1,
      bottom: row + (down || 1),
      right: column + (across || 1),
    }))
    .filter(({ top, left, bottom, right }) => bottom > top || right > left);
  return { name: `${index + 1}`, rows: squared(placed(cells)), merges, caption };
}
