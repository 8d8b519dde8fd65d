import { CellError, precise, type Value } from '../cells.ts';
import { valuesOf } from './aggregates.ts';
import { hasWildcards, wildcardTest } from './criteria.ts';
import {
  Area,
  compare,
  type Definition,
  type Definitions,
  fail,
  Grid,
  giveUp,
  type Operand,
  type Scope,
  settled,
  toInteger,
  toNumber,
  toText,
  toTruth,
} from './values.ts';

const keyOf = (value: Value) =>
  typeof value === 'string' ? value.toLowerCase() : typeof value === 'number' ? precise(value) : value;
const indexes = new WeakMap<Grid, Map<Value, number>>();

/** Indexed once for each range, so that a column of look-ups is not quadratic. */
function exactPlace(wanted: Value, grid: Grid): number {
  let index = indexes.get(grid);
  if (!index) {
    index = new Map(grid.values.map((value, at) => [keyOf(value), at] as const).reverse());
    indexes.set(grid, index);
  }
  return wanted === null ? -1 : (index.get(keyOf(wanted)) ?? -1);
}

function patternPlace(wanted: Value, grid: Grid, scope: Scope): number {
  if (typeof wanted !== 'string' || !hasWildcards(wanted)) return exactPlace(wanted, grid);
  const fits = wildcardTest(wanted);
  return valuesOf(grid, scope).findIndex((value) => typeof value === 'string' && fits(value));
}

/** Excel's binary search for the last value that is not past the wanted one. It passes over values of other types. */
function sortedPlace(wanted: Value, { values }: Grid, scope: Scope, direction = 1): number {
  let [low, high, found] = [0, values.length - 1, -1];
  while (low <= high) {
    const middle = Math.floor((low + high) / 2);
    let at = middle;
    while (at <= high && (typeof values[at] !== typeof wanted || typeof values[at] === 'object')) at++;
    scope.spend(at - middle);
    if (at <= high && compare(values[at] ?? null, wanted) * direction <= 0) [found, low] = [at, at + 1];
    else high = middle - 1;
  }
  return found;
}

const present = (place: number): number => (place < 0 ? fail('#N/A') : place);

const shapeOf = (operand: Operand, scope: Scope): Area | Grid =>
  operand instanceof Area ? operand : scope.grid(settled(operand));

/** A row, a column or a cell of a range. They count from 1, and 0 means all. */
function slice(operand: Operand, row: number, column: number, scope: Scope): Area | Grid {
  const whole = shapeOf(operand, scope);
  if (row < 0 || column < 0) fail('#VALUE!');
  if (row > whole.height || column > whole.width) fail('#REF!');
  if (whole instanceof Area)
    return whole.part(Math.max(row - 1, 0), Math.max(column - 1, 0), row ? 1 : whole.height, column ? 1 : whole.width);
  const chosen = (at: number) =>
    (!row || Math.floor(at / whole.width) === row - 1) && (!column || at % whole.width === column - 1);
  return new Grid(
    valuesOf(whole, scope).filter((_, at) => chosen(at)),
    column ? 1 : whole.width,
  );
}

function line(operand: Operand, scope: Scope): Grid {
  const { width, height } = shapeOf(operand, scope);
  return width > 1 && height > 1 ? fail('#N/A') : scope.grid(operand);
}

const tableLookup = (vertical: boolean): Definition => ({
  takes: 'vav?v',
  run([wanted, table, offset, sorted = true]: [Value, Operand, Value, Value?], scope) {
    if (typeof table !== 'object' || table === null) giveUp();
    const keys = scope.grid(vertical ? slice(table, 0, 1, scope) : slice(table, 1, 0, scope));
    const place = present(toTruth(sorted) ? sortedPlace(wanted, keys, scope) : patternPlace(wanted, keys, scope)) + 1;
    const across = toInteger(offset) < 1 ? fail('#VALUE!') : toInteger(offset);
    return (
      scope.grid(vertical ? slice(table, place, across, scope) : slice(table, across, place, scope)).values[0] ?? null
    );
  },
});

function nearestPlace(wanted: Value, values: Value[], side: number): number {
  let best = -1;
  for (const [at, value] of values.entries())
    if (typeof value !== 'object' && compare(value, wanted) * side > 0)
      if (best < 0 || compare(value, values[best] ?? null) * side < 0) best = at;
  return best;
}

function xlookup(
  [wanted, keys, results, missing, mode, order]: [Value, Operand, Operand, Value?, Value?, Value?],
  scope: Scope,
): Operand {
  const [within, from, how] = [shapeOf(keys, scope), shapeOf(results, scope), toInteger(mode)];
  const vertical = within.width === 1 && (within.height > 1 || from.height === 1);
  if (toInteger(order ?? 1) !== 1 || how > 2 || how < -1 || wanted === null) giveUp();
  if (vertical ? within.height !== from.height : within.height > 1 || within.width !== from.width) fail('#VALUE!');
  let place = how === 2 ? patternPlace(wanted, scope.grid(keys), scope) : exactPlace(wanted, scope.grid(keys));
  if (place < 0 && Math.abs(how) === 1) place = nearestPlace(wanted, valuesOf(keys, scope), how);
  if (place < 0) return missing ?? fail('#N/A');
  return vertical ? slice(results, place + 1, 0, scope) : slice(results, 0, place + 1, scope);
}

const areaOf = (operand: Operand): Area =>
  operand instanceof Area ? operand : operand instanceof CellError ? settled<never>(operand) : giveUp();

const MOST_ROW_NUMBERS = 50_000;

const position = (axis: 'row' | 'column'): Definition => ({
  takes: '?r',
  run([operand]: [Operand?], scope) {
    if (operand === undefined) return scope[axis];
    const { box, height, width } = areaOf(operand);
    const [first, count] =
      axis === 'row' ? [box.top, height > MOST_ROW_NUMBERS ? giveUp() : height] : [box.left, width];
    return new Grid(
      Array.from({ length: count }, (_, at) => first + at),
      axis === 'row' ? 1 : count,
    );
  },
});

/** Functions that find things in ranges, or make ranges. */
export const LOOKUPS: Definitions = {
  ':': {
    takes: 'rr',
    run([first, last]: [Operand, Operand]) {
      const [{ sheet, box: a }, { box: b }] = [areaOf(first), areaOf(last)];
      return new Area(sheet, {
        top: Math.min(a.top, b.top),
        left: Math.min(a.left, b.left),
        bottom: Math.max(a.bottom, b.bottom),
        right: Math.max(a.right, b.right),
      });
    },
  },
  CHOOSE: {
    takes: 'vr*r',
    run: ([place, ...choices]: [Value, ...Operand[]]) => choices[toInteger(place) - 1] ?? fail('#VALUE!'),
  },
  COLUMN: position('column'),
  COLUMNS: { takes: 'a', run: ([range]: [Operand], scope) => shapeOf(range, scope).width },
  HLOOKUP: tableLookup(false),
  HYPERLINK: {
    takes: 'v?v',
    run: ([address, label]: [Value, Value?]) => (label === undefined ? address : (label ?? 0)),
  },
  INDEX: {
    takes: 'av?vv',
    run([range, first, second, area]: [Operand, Value, Value?, Value?], scope) {
      if (area !== undefined) giveUp();
      const alongRow = second === undefined && shapeOf(range, scope).height === 1;
      return alongRow
        ? slice(range, 0, toInteger(first), scope)
        : slice(range, toInteger(first), toInteger(second), scope);
    },
  },
  INDIRECT: {
    takes: 'v?v',
    run: ([text, a1 = true]: [Value, Value?], scope) => (toTruth(a1) ? scope.resolve(toText(text)) : giveUp()),
  },
  LOOKUP: {
    takes: 'va?a',
    run([wanted, keys, results]: [Value, Operand, Operand?], scope) {
      if (scope.grid(keys).width > 1 && scope.grid(keys).height > 1) giveUp();
      return line(results ?? keys, scope).values[present(sortedPlace(wanted, scope.grid(keys), scope))] ?? null;
    },
  },
  MATCH: {
    takes: 'va?v',
    run([wanted, range, kind = 1]: [Value, Operand, Value?], scope) {
      const direction = Math.sign(toInteger(kind));
      return (
        present(
          direction
            ? sortedPlace(wanted, line(range, scope), scope, direction)
            : patternPlace(wanted, line(range, scope), scope),
        ) + 1
      );
    },
  },
  OFFSET: {
    takes: 'rvv?vv',
    run([range, down, across, height, width]: [Operand, Value, Value, Value?, Value?]) {
      const area = areaOf(range);
      if ([height, width].some((size) => toNumber(size) !== 0 && toNumber(size) < 1)) giveUp();
      return area.part(
        toInteger(down),
        toInteger(across),
        toInteger(height ?? area.height),
        toInteger(width ?? area.width),
      );
    },
  },
  ROW: position('row'),
  ROWS: { takes: 'a', run: ([range]: [Operand], scope) => shapeOf(range, scope).height },
  VLOOKUP: tableLookup(true),
  XLOOKUP: { takes: 'vaa?evv', run: xlookup },
};
