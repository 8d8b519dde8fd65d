import { parseValue } from 'numfmt';
import { LAST_COLUMN, LAST_ROW, type Rectangle } from '../address.ts';
import { CellError, precise, type Sheet, type Value } from '../cells.ts';
import { Uncomputable } from './parse.ts';

export class Area {
  readonly sheet: Sheet;
  readonly box: Rectangle;

  constructor(sheet: Sheet, box: Rectangle) {
    this.sheet = sheet;
    this.box = box;
  }

  get height(): number {
    return this.box.bottom - this.box.top + 1;
  }

  get width(): number {
    return this.box.right - this.box.left + 1;
  }

  /** The area of this size that starts so many rows and columns from this one's corner. */
  part(down: number, across: number, height: number, width: number): Area {
    const [top, left] = [this.box.top + down, this.box.left + across];
    if (Math.min(top, left, height, width) < 1 || top + height > LAST_ROW + 1 || left + width > LAST_COLUMN + 1)
      fail('#REF!');
    return new Area(this.sheet, { top, left, bottom: top + height - 1, right: left + width - 1 });
  }
}

/** Values row by row. */
export class Grid {
  readonly values: Value[];
  readonly width: number;

  constructor(values: Value[], width: number) {
    this.values = values;
    this.width = width;
  }

  get height(): number {
    return this.values.length / this.width;
  }
}

export type Operand = Value | Area | Grid;

/** What a function may ask while it runs. */
export interface Scope {
  sheet: Sheet;
  row: number;
  column: number;
  /** Whole columns end with the workbook's last row. */
  grid(operand: Operand): Grid;
  /** The area that text such as `Sales!B2` names. */
  resolve(text: string): Operand;
  /** Counts work against the calculation's limit. */
  spend(steps: number): void;
}

export interface Definition {
  /**
   * A letter for each operand, with the letters after `*` repeating and those after `?` optional: `v` is one value, over
   * which an array is spread; `e` is the same, but may be an error; `r` is a range or an array, whole; `a` is the same,
   * and is computed as an array in any formula.
   */
  takes: string;
  run(operands: never, scope: Scope): Operand;
}

export type Definitions = Record<string, Definition>;

export function fail(code: string): never {
  throw new CellError(code);
}

export function giveUp(): never {
  throw new Uncomputable();
}

export function settled<T>(value: T | CellError): T {
  if (value instanceof CellError) throw value;
  return value;
}

/** The number that text stands for, if it is spelled as no locale could read otherwise. */
export function numberIn(text: string): number | undefined {
  if (/^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text)) return Number(text);
  const plain = /^\s*(-?[\d,.]+%?|\d{4}[-/]\d\d?[-/]\d\d?( [\d:]+)?|\d+:[\d:]+)\s*$/.test(text);
  const value = plain ? parseValue(text)?.value : undefined;
  return typeof value === 'number' ? value : undefined;
}

export function toNumber(value: Value | undefined): number {
  if (typeof value !== 'string') return Number(settled(value) ?? 0);
  return (
    numberIn(value) ??
    (/\d/.test(value) && !/\p{L}{4}|[가-힣]\s*$(?<![년월일시분초])/u.test(value) ? giveUp() : fail('#VALUE!'))
  );
}

export const toInteger = (value: Value | undefined): number => Math.trunc(precise(toNumber(value)));

export function toText(value: Value | undefined): string {
  if (typeof value !== 'number')
    return typeof value === 'boolean' ? String(value).toUpperCase() : (settled(value) ?? '');
  const text = String(precise(value));
  return text.includes('e') ? giveUp() : text;
}

export function toTruth(value: Value | undefined): boolean {
  if (typeof value !== 'string') return Boolean(settled(value));
  return /^(true|false)$/i.test(value) ? value.length === 4 : fail('#VALUE!');
}

const collator = new Intl.Collator('en', { sensitivity: 'accent' });
const TYPE_ORDER = ['number', 'string', 'boolean'];
const blankLike = (other: Value) => (typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0);

/** Excel's order: numbers, text without regard to case, then truth values. */
export function compare(first: Value, second: Value): number {
  const [a, b] = [settled(first) ?? blankLike(second), settled(second) ?? blankLike(first)];
  if (typeof a !== typeof b) return TYPE_ORDER.indexOf(typeof a) - TYPE_ORDER.indexOf(typeof b);
  if (typeof a !== 'string') return precise(Number(a)) - precise(Number(b));
  return a.toLowerCase() === String(b).toLowerCase() ? 0 : collator.compare(a, String(b)) || 1;
}

export const COMPARISONS: Record<string, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '>': (order) => order > 0,
  '<=': (order) => order <= 0,
  '>=': (order) => order >= 0,
};

/** A function of single values. */
export const scalar = (takes: string, run: (...values: Value[]) => Operand): Definition => ({
  takes,
  run: (values: Value[]) => run(...values),
});

/** A function of numbers. An operand that is left out stays undefined, so that a default can stand for it. */
export const numeric = (takes: string, run: (...numbers: number[]) => Value): Definition => ({
  // The first operand that is wrong decides the error, whether it is an error itself or text.
  takes: takes.replaceAll('v', 'e'),
  run: (values: Value[]) => run(...values.map(toNumber)),
});

/** Excel's Analysis ToolPak functions have rules of their own for truth values and for operands that are left out. */
export const fromToolPak = ({ takes, run }: Definition): Definition => ({
  takes,
  run: (operands: Operand[], scope) =>
    operands.slice(0, 2).some((each) => each === null || typeof each === 'boolean')
      ? giveUp()
      : run(operands as never, scope),
});
