import { FV, PMT, PV, SLN } from '@formulajs/formulajs';
import { CellError, precise, type Value } from '../cells.ts';
import {
  COMPARISONS,
  compare,
  type Definitions,
  fail,
  fromToolPak,
  giveUp,
  numeric,
  scalar,
  toNumber,
  toText,
  toTruth,
} from './values.ts';

/** Rounds in decimal, as Excel does: 1.005 goes to 1.01. */
const rounding =
  (toWhole: (magnitude: number) => number) =>
  (number: number, digits = 0): number => {
    const scale = 10 ** Math.min(Math.abs(Math.trunc(digits)), 300);
    const whole = toWhole(precise(digits < 0 ? Math.abs(number) / scale : Math.abs(number) * scale));
    return Number.isFinite(whole) ? Math.sign(number) * (digits < 0 ? whole * scale : whole / scale) : number;
  };

const divided = (a: number, b: number): number => (b === 0 ? fail('#DIV/0!') : a / b);

/** Excel makes a difference that is only rounding noise exactly 0. */
const added = (a: number, b: number): number => (Math.abs(a + b) < Math.abs(a) * 1e-15 ? 0 : a + b);

const toMultiple = (toWhole: (ratio: number) => number) => (number: number, step: number) => {
  if (number > 0 && step < 0) fail('#NUM!');
  return step === 0 ? 0 : precise(toWhole(precise(number / step)) * step);
};

const power = (a: number, b: number): number => (a === 0 && b <= 0 ? fail(b === 0 ? '#NUM!' : '#DIV/0!') : a ** b);

/** Formula.js does the sums. Where it finds fault, Excel may not, so the cell is left to Excel. */
export function borrowed(run: (...operands: never[]) => unknown, ...operands: unknown[]): number {
  const result = run(...(operands as never[]));
  return typeof result === 'number' && Number.isFinite(result) ? result : giveUp();
}

/** Formula.js and Excel part ways over a rate of -100% or less, and over when a payment is due unless that is 0 or 1. */
const annuity = (run: (...operands: never[]) => unknown) =>
  numeric('vvv?vv', (rate, periods, amount, rest = 0, due = 0) =>
    rate <= -1 || (due !== 0 && due !== 1) ? giveUp() : borrowed(run, rate, periods, amount, rest, due),
  );

const otherwise = (value: Value, fallback: Value) => (value instanceof CellError ? fallback : value) ?? 0;

/** Operators, arithmetic and logic. */
export const MATH: Definitions = {
  '+': numeric('vv', added),
  '-': numeric('vv', (a, b) => added(a, -b)),
  '*': numeric('vv', (a, b) => a * b),
  '/': numeric('vv', divided),
  '^': numeric('vv', power),
  '&': scalar('vv', (a, b) => toText(a) + toText(b)),
  negative: numeric('v', (a) => -a),
  ...Object.fromEntries(
    Object.entries(COMPARISONS).map(([mark, holds]) => [mark, scalar('vv', (a, b) => holds(compare(a, b)))]),
  ),

  ABS: numeric('v', Math.abs),
  CEILING: numeric('vv', toMultiple(Math.ceil)),
  EXP: numeric('v', Math.exp),
  FLOOR: numeric('vv', (number, step) =>
    step === 0 && number !== 0 ? fail('#DIV/0!') : toMultiple(Math.floor)(number, step),
  ),
  INT: numeric('v', (number) => Math.floor(precise(number))),
  LN: numeric('v', Math.log),
  LOG: numeric('v?v', (number, base = 10) =>
    base <= 0 || number <= 0 ? fail('#NUM!') : divided(Math.log10(number), Math.log10(base)),
  ),
  LOG10: numeric('v', Math.log10),
  MOD: numeric('vv', (a, b) => a - b * Math.floor(divided(a, b))),
  MROUND: fromToolPak(
    numeric('vv', (number, step) => (number * step < 0 ? fail('#NUM!') : toMultiple(Math.round)(number, step))),
  ),
  PI: numeric('', () => Math.PI),
  POWER: numeric('vv', power),
  QUOTIENT: fromToolPak(numeric('vv', (a, b) => Math.trunc(divided(a, b)))),
  ROUND: numeric('vv', rounding(Math.round)),
  ROUNDDOWN: numeric('vv', rounding(Math.floor)),
  ROUNDUP: numeric('vv', rounding(Math.ceil)),
  SIGN: numeric('v', Math.sign),
  SQRT: numeric('v', Math.sqrt),
  TRUNC: numeric('v?v', rounding(Math.floor)),

  FV: annuity(FV),
  PMT: annuity(PMT),
  PV: annuity(PV),
  SLN: numeric('vvv', (...numbers) => borrowed(SLN, ...numbers)),

  IF: scalar('ve?e', (test, yes, no = false) => (toTruth(test) ? yes : no) ?? 0),
  IFERROR: scalar('ee', otherwise),
  IFNA: scalar('ee', (value, fallback) => (String(value) === '#N/A' ? otherwise(value, fallback) : (value ?? 0))),
  IFS: scalar('ee*ee', (...pairs) => {
    const chosen = pairs.findIndex((test, at) => at % 2 === 0 && toTruth(test));
    return chosen < 0 ? fail('#N/A') : (pairs[chosen + 1] ?? 0);
  }),
  SWITCH: scalar('vee*e', (value, ...cases) => {
    const chosen = cases.findIndex(
      (each, at) => at % 2 === 0 && (at === cases.length - 1 || compare(value, each) === 0),
    );
    return chosen < 0 ? fail('#N/A') : (cases[Math.min(chosen + 1, cases.length - 1)] ?? 0);
  }),
  NOT: scalar('v', (value) => !toTruth(value)),
  TRUE: scalar('', () => true),
  FALSE: scalar('', () => false),
  NA: scalar('', () => fail('#N/A')),
  N: scalar('v', (value) => (typeof value === 'string' ? 0 : toNumber(value))),
  ISBLANK: scalar('e', (value) => value === null),
  ISERR: scalar('e', (value) => value instanceof CellError && value.code !== '#N/A'),
  ISERROR: scalar('e', (value) => value instanceof CellError),
  ISEVEN: fromToolPak(numeric('v', (number) => Math.trunc(number) % 2 === 0)),
  ISLOGICAL: scalar('e', (value) => typeof value === 'boolean'),
  ISNA: scalar('e', (value) => value instanceof CellError && value.code === '#N/A'),
  ISNUMBER: scalar('e', (value) => typeof value === 'number'),
  ISODD: fromToolPak(numeric('v', (number) => Math.trunc(number) % 2 !== 0)),
  ISTEXT: scalar('e', (value) => typeof value === 'string'),
};
