import type { Rectangle } from './address.ts';

/** An error that a cell holds, such as `#DIV/0!`. The calculator throws these, and catches them at the cell. */
export class CellError {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }

  toString(): string {
    return this.code;
  }
}

/** Dates are serial numbers. Null is an empty cell, or a formula that has no value yet. */
export type Value = number | string | boolean | CellError | null;

export interface Cell {
  row: number;
  column: number;
  value: Value;
  /** An index into the workbook's cell formats. */
  style: number;
  /** Without its `=`, as the file spells it. */
  formula?: string;
  /** What an array formula fills. */
  array?: Rectangle;
}

export interface Sheet {
  name: string;
  /** Sparse, by row and then by column. */
  rows: (Cell | undefined)[][];
  hasHiddenRows?: boolean;
}

export interface SheetTable extends Rectangle {
  name: string;
  sheet: string;
  columns: string[];
  headerRows: number;
  totalRows: number;
}

/** All that formulas can refer to. */
export interface Book {
  sheets: Sheet[];
  /** `sheet` is set for a name that only that sheet sees. */
  names: { name: string; sheet?: string; formula: string }[];
  tables: SheetTable[];
  date1904?: boolean;
  /** Whether circular references are meant. */
  iterates?: boolean;
  /** Macros can define functions of their own. */
  hasMacros?: boolean;
  /** Excel's "precision as displayed", under which every result is rounded to its format. */
  roundsToFormat?: boolean;
}

export const cellsOf = (sheet: Sheet): Cell[] => sheet.rows.flat() as Cell[];

export const isFilled = (cell: Cell | undefined): cell is Cell =>
  cell !== undefined && (cell.formula !== undefined || (cell.value !== null && cell.value !== ''));

export function putCell(sheet: Sheet, cell: Cell): void {
  const row = sheet.rows[cell.row] ?? [];
  sheet.rows[cell.row] = row;
  row[cell.column] = cell;
}

/** Excel keeps 15 digits. */
export const precise = (number: number): number => (Number.isInteger(number) ? number : Number(number.toPrecision(15)));

/** 31 December 9999. */
export const LAST_DAY = 2_958_465;
export const DAYS_FROM_1900_TO_1904 = 1462;

const TOLERANCE = 1e-9;

/** Whether a saved value is the computed one, but for rounding. */
export function agree(saved: Value, computed: Value): boolean {
  if (typeof saved !== 'number' || typeof computed !== 'number') return String(saved) === String(computed);
  return Math.abs(saved - computed) <= TOLERANCE * Math.max(1, Math.abs(saved));
}
