import { LIMITS } from '../../../agent/limits.ts';
import { agree, type Book, type Cell, CellError, cellsOf, type Sheet, type Value } from '../cells.ts';
import { Evaluation, type Surroundings } from './evaluate.ts';
import { Malformed, Uncomputable } from './parse.ts';
import { type Area, Grid, giveUp } from './values.ts';

export interface Outcome {
  sheet: Sheet;
  /** Null when the formula is left for Excel. */
  value: Value;
  /** Why Excel would refuse or flag the formula. */
  fault?: string;
  /** Whether it means what it says only as an array formula. */
  usedArrays?: boolean;
}

/** Thrown to set a formula aside until the cells that it needs have been computed. */
class Waiting {
  readonly needed: [Sheet, Cell][];

  constructor(needed: [Sheet, Cell][]) {
    this.needed = needed;
  }
}

interface Options {
  /** Formulas that were just written, and so may become array formulas. */
  isNew?(cell: Cell): boolean;
  /** Whether the saved value of a formula that cannot be computed still holds. */
  trustsSaved?: boolean;
  /** Formulas that are left for Excel, whatever they come to here. */
  doubted?: Set<Cell>;
}

export const followsClock = (formula = ''): boolean => /\b(NOW|TODAY)\(/i.test(formula);

const MOST_CACHED_VALUES = 4_000_000;

/** Works from an explicit stack, so that a chain of 100,000 running totals needs no deeper recursion than one. */
class Calculation implements Surroundings {
  readonly book: Book;
  readonly outcomes = new Map<Cell, Outcome>();
  readonly #stale = new Map<Cell, Sheet>();
  /** The cells that an array formula fills, each with the cell that holds the formula. */
  readonly #anchors = new Map<Cell, Cell>();
  readonly #begun = new Set<Cell>();
  readonly #grids = new Map<string, Grid>();
  readonly #options: Options;
  readonly #lastRow: number;
  #lastColumn = 1;
  #cachedValues = 0;
  #steps = 0;

  constructor(book: Book, isStale: (cell: Cell) => boolean, options: Options) {
    this.book = book;
    this.#options = options;
    this.#lastRow = Math.max(1, ...book.sheets.map(({ rows }) => rows.length));
    for (const sheet of book.sheets)
      for (const cell of cellsOf(sheet)) {
        this.#lastColumn = Math.max(this.#lastColumn, cell.column + 1);
        if (cell.formula === undefined || !isStale(cell)) continue;
        this.#stale.set(cell, sheet);
        for (const filled of filledBy(sheet, cell)) this.#anchors.set(filled, cell);
      }
  }

  spend = (steps: number): void => {
    this.#steps += steps;
    if (this.#steps > LIMITS.recalculationSteps) giveUp();
  };

  #valueOf(cell: Cell, sheet: Sheet, needed: [Sheet, Cell][]): Value {
    const source = this.#anchors.get(cell) ?? cell;
    if (!this.#stale.has(source)) return cell.formula !== undefined && cell.value === null ? giveUp() : cell.value;
    const outcome = this.outcomes.get(source);
    if (!outcome) needed.push([sheet, source]);
    else if (outcome.value !== null && source === cell) return outcome.value;
    else if (!this.#options.trustsSaved || cell.value === null) giveUp();
    return cell.value;
  }

  gridOf({ sheet, box }: Area): Grid {
    const { top, left } = box;
    // Of whole rows and columns, only the part that any sheet uses is read. Smaller ranges keep their true size.
    const bottom = box.bottom - top > 50_000 ? Math.min(box.bottom, top + this.#lastRow) : box.bottom;
    const right = box.right - left > 1000 ? Math.min(box.right, left + this.#lastColumn) : box.right;
    const size = (bottom - top + 1) * (right - left + 1);
    const key = size > 1 ? `${top} ${left} ${bottom} ${right} ${sheet.name}` : '';
    const cached = this.#grids.get(key);
    if (cached) return cached;
    if (size > LIMITS.workbookCells) giveUp();
    this.spend(size * 4);
    const needed: [Sheet, Cell][] = [];
    const values: Value[] = [];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) {
        const cell = sheet.rows[row]?.[column];
        values.push(cell ? this.#valueOf(cell, sheet, needed) : null);
      }
    if (needed.length > 0) throw new Waiting(needed);
    const grid = new Grid(values, right - left + 1);
    if (key) this.#remember(key, grid);
    return grid;
  }

  #remember(key: string, grid: Grid): void {
    if (this.#cachedValues > MOST_CACHED_VALUES) {
      this.#grids.clear();
      this.#cachedValues = 0;
    }
    this.#cachedValues += grid.values.length;
    this.#grids.set(key, grid);
  }

  #attempt(sheet: Sheet, cell: Cell): Outcome | Waiting {
    const evaluation = new Evaluation(this, sheet, cell);
    const mayUseArrays = cell.array !== undefined || this.#options.isNew?.(cell);
    try {
      const value = evaluation.result();
      const { usedArrays } = evaluation;
      // In a plain formula, Excel would intersect the range with the formula's own row instead.
      const sound =
        (mayUseArrays || !usedArrays) &&
        filledBy(sheet, cell).length === 0 &&
        !this.book.roundsToFormat &&
        !this.#options.doubted?.has(cell);
      return { sheet, value: sound ? value : null, usedArrays };
    } catch (error) {
      if (error instanceof Malformed) return { sheet, value: null, fault: `is not a valid formula: ${error.message}` };
      if (error instanceof Uncomputable || error instanceof RangeError)
        return { sheet, value: null, usedArrays: evaluation.usedArrays };
      if (error instanceof CellError) return { sheet, value: error };
      if (!(error instanceof Waiting)) throw error;
      const circular = error.needed.some(([, needed]) => this.#begun.has(needed));
      return circular
        ? {
            sheet,
            value: null,
            fault: this.book.iterates ? undefined : 'refers to itself, directly or through other cells',
          }
        : error;
    }
  }

  run(): void {
    const stack = [...this.#stale].map(([cell, sheet]): [Sheet, Cell] => [sheet, cell]).reverse();
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const [sheet, cell] = top;
      this.#begun.add(cell);
      const outcome = this.outcomes.get(cell) ?? this.#attempt(sheet, cell);
      if (outcome instanceof Waiting) for (const needed of outcome.needed.reverse()) stack.push(needed);
      else {
        this.outcomes.set(cell, outcome);
        this.#begun.delete(cell);
        stack.pop();
      }
    }
  }
}

/** The other cells that an array formula fills. */
export function filledBy(sheet: Sheet, anchor: Cell): Cell[] {
  const { array } = anchor;
  if (!array) return [];
  const rows = sheet.rows.slice(array.top, array.bottom + 1);
  return rows
    .flatMap((cells) => cells.slice(array.left, array.right + 1))
    .filter((cell): cell is Cell => cell !== undefined && cell !== anchor);
}

/** Computes the formulas that are stale, from the saved values of all the other cells. It changes no cell. */
export function calculate(book: Book, isStale: (cell: Cell) => boolean, options: Options = {}): Map<Cell, Outcome> {
  const calculation = new Calculation(book, isStale, options);
  calculation.run();
  return calculation.outcomes;
}

/** The formulas whose saved value this calculator does not reproduce. Sums and plain arithmetic are not worth trying. */
export function unreproduced(book: Book): Set<Cell> {
  const tried = ({ formula = '', value }: Cell) =>
    value !== null && /\w(?<!\bSUM)\(|"/i.test(formula) && !followsClock(formula);
  const differing = [...calculate(book, tried, { trustsSaved: true })].filter(
    ([cell, { value }]) => value !== null && !agree(cell.value, value),
  );
  return new Set(differing.map(([cell]) => cell));
}
