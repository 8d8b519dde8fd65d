import { NPV } from '@formulajs/formulajs';
import { CellError, type Value } from '../cells.ts';
import { criterionTest } from './criteria.ts';
import { borrowed } from './math.ts';
import {
  Area,
  type Definition,
  type Definitions,
  fail,
  Grid,
  giveUp,
  numberIn,
  type Operand,
  type Scope,
  settled,
  toInteger,
  toNumber,
  toTruth,
} from './values.ts';

const isMany = (operand: Operand): operand is Area | Grid => operand instanceof Area || operand instanceof Grid;

export function valuesOf(operand: Operand, scope: Scope): Value[] {
  const { values } = scope.grid(operand);
  scope.spend(values.length);
  return values;
}

/** In a range only numbers count. A value that is given directly is converted. */
function numbersOf(operands: Operand[], scope: Scope): number[] {
  const numbers: number[] = [];
  for (const operand of operands) {
    if (!isMany(operand)) numbers.push(toNumber(operand));
    else
      for (const value of valuesOf(operand, scope))
        if (typeof settled(value) === 'number') numbers.push(value as number);
  }
  return numbers;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const average = (numbers: number[]): number => (numbers.length > 0 ? sum(numbers) / numbers.length : fail('#DIV/0!'));
const folded = (fold: (a: number, b: number) => number) => (numbers: number[]) =>
  numbers.length > 0 ? numbers.reduce((a, b) => fold(a, b)) : 0;
const [most, least] = [folded(Math.max), folded(Math.min)];
const ascending = (numbers: number[]): number[] => numbers.toSorted((a, b) => a - b);

const variance = (lost: number) => (numbers: number[]) => {
  const mean = average(numbers);
  return numbers.length > lost
    ? sum(numbers.map((number) => (number - mean) ** 2)) / (numbers.length - lost)
    : fail('#DIV/0!');
};

function percentile(numbers: number[], share: number): number {
  const sorted = ascending(numbers);
  const place = share * (sorted.length - 1);
  const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return low === undefined || high === undefined || share < 0 || share > 1
    ? fail('#NUM!')
    : low + (high - low) * (place % 1);
}

const over = (run: (numbers: number[]) => number): Definition => ({
  takes: 'r*r',
  run: (operands: Operand[], scope) => run(numbersOf(operands, scope)),
});

const ranked = (run: (numbers: number[], place: number) => number | undefined): Definition => ({
  takes: 'av',
  run: ([range, place]: [Operand, Value], scope) =>
    run(numbersOf([isMany(range) || typeof settled(range) === 'number' ? range : giveUp()], scope), toNumber(place)) ??
    fail('#NUM!'),
});

const counting = (counts: (value: Value, direct: boolean) => boolean): Definition => ({
  takes: 'r*r',
  run: (operands: Operand[], scope) =>
    sum(operands.map((each) => valuesOf(each, scope).filter((value) => counts(value, !isMany(each))).length)),
});

const logical = (run: (truths: boolean[]) => boolean): Definition => ({
  takes: 'r*r',
  run(operands: Operand[], scope) {
    const values = operands.flatMap((each) =>
      valuesOf(each, scope).filter((value) => !isMany(each) || typeof value !== 'string'),
    );
    const truths = values
      .filter((value) => value !== null && (typeof value !== 'string' || /^(true|false)$/i.test(value)))
      .map(toTruth);
    return truths.length > 0 ? run(truths) : fail('#VALUE!');
  },
});

function sameShape(operands: Operand[]): void {
  const shapes = operands.map((each) => (isMany(each) ? `${each.height} ${each.width}` : '1 1'));
  if (new Set(shapes).size > 1) fail('#VALUE!');
}

/** The values of `target` in whose place each range meets its criterion. */
function meeting(target: Operand, pairs: Operand[], scope: Scope): Value[] {
  const ranges = pairs.filter((_, at) => at % 2 === 0);
  sameShape([target, ...ranges]);
  const tests = ranges.map((range, at) => ({
    values: valuesOf(range, scope),
    test: criterionTest(pairs[at * 2 + 1] as Value),
  }));
  return scope.grid(target).values.filter((_, at) => tests.every(({ values, test }) => test(values[at] ?? null)));
}

const numbersMeeting = (target: Operand, pairs: Operand[], scope: Scope) =>
  numbersOf([new Grid(meeting(target, pairs, scope), 1)], scope);

const ifAll = (run: (numbers: number[]) => number): Definition => ({
  takes: 'rrv*rv',
  run: ([target, ...pairs]: [Operand, ...Operand[]], scope) => run(numbersMeeting(target, pairs, scope)),
});

const ifOne = (run: (numbers: number[]) => number): Definition => ({
  takes: 'rv?r',
  run([range, criterion, target]: [Operand, Value, Operand?], scope) {
    const resized =
      target instanceof Area && range instanceof Area ? target.part(0, 0, range.height, range.width) : range;
    return run(numbersMeeting(resized, [range, criterion], scope));
  },
});

function countMeeting(pairs: [Operand, ...Operand[]], scope: Scope): number {
  const [first] = pairs;
  const unread = first instanceof Area ? first.height * first.width - scope.grid(first).values.length : 0;
  const blanksMeet = pairs.every((each, at) => at % 2 === 0 || criterionTest(each as Value)(null));
  return meeting(first, pairs, scope).length + (blanksMeet ? unread : 0);
}

const rank: Definition = {
  takes: 'vr?v',
  run([value, range, order]: [Value, Operand, Value?], scope) {
    const [number, numbers] = [toNumber(value), numbersOf([range], scope)];
    const upward = toTruth(order);
    return numbers.includes(number)
      ? numbers.filter((each) => (upward ? each < number : each > number)).length + 1
      : fail('#N/A');
  },
};

const SUBTOTALS = ['AVERAGE', 'COUNT', 'COUNTA', 'MAX', 'MIN', 'PRODUCT', 'STDEV', 'STDEVP', 'SUM', 'VAR', 'VARP'];

/** Skips other subtotals. Which rows are filtered out or hidden is Excel's to judge. */
function subtotal([kind, ...areas]: [Value, ...Operand[]], scope: Scope): Operand {
  const grids = areas.map((area) => {
    if (!(area instanceof Area) || area.sheet.hasHiddenRows) giveUp();
    const cellAt = (at: number) =>
      area.sheet.rows[area.box.top + Math.floor(at / width)]?.[area.box.left + (at % width)];
    const { width } = scope.grid(area);
    return new Grid(
      valuesOf(area, scope).filter((_, at) => !/SUBTOTAL\(/i.test(cellAt(at)?.formula ?? '')),
      1,
    );
  });
  return (AGGREGATES[SUBTOTALS[(toInteger(kind) % 100) - 1] ?? ''] ?? fail('#VALUE!')).run(grids as never, scope);
}

const deviation = (lost: number) => over((numbers) => Math.sqrt(variance(lost)(numbers)));
const quartile = ranked((numbers, quarter) => percentile(numbers, Math.trunc(quarter) / 4));

/** Functions that sum up ranges. */
export const AGGREGATES: Definitions = {
  AND: logical((truths) => truths.every(Boolean)),
  AVERAGE: over(average),
  AVERAGEIF: ifOne(average),
  AVERAGEIFS: ifAll(average),
  COUNT: counting(
    (value, direct) =>
      typeof value === 'number' ||
      (direct && !(value instanceof CellError) && (typeof value !== 'string' || numberIn(value) !== undefined)),
  ),
  COUNTA: counting((value, direct) => direct || value !== null),
  COUNTBLANK: { takes: 'r', run: ([range]: [Operand], scope) => countMeeting([range, ''], scope) },
  COUNTIF: { takes: 're', run: countMeeting },
  COUNTIFS: { takes: 're*re', run: countMeeting },
  LARGE: ranked((numbers, place) => ascending(numbers).reverse()[Math.ceil(place) - 1]),
  MAX: over(most),
  MAXIFS: ifAll(most),
  MEDIAN: over((numbers) => percentile(numbers, 0.5)),
  MIN: over(least),
  MINIFS: ifAll(least),
  NPV: {
    takes: 'vr*r',
    run: ([rate, ...flows]: [Value, ...Operand[]], scope) => borrowed(NPV, toNumber(rate), numbersOf(flows, scope)),
  },
  OR: logical((truths) => truths.some(Boolean)),
  PERCENTILE: ranked(percentile),
  'PERCENTILE.INC': ranked(percentile),
  PRODUCT: over(folded((a, b) => a * b)),
  QUARTILE: quartile,
  'QUARTILE.INC': quartile,
  RANK: rank,
  'RANK.EQ': rank,
  SMALL: ranked((numbers, place) => ascending(numbers)[Math.floor(place) - 1]),
  STDEV: deviation(1),
  'STDEV.P': deviation(0),
  'STDEV.S': deviation(1),
  STDEVP: deviation(0),
  SUBTOTAL: { takes: 'vr*r', run: subtotal },
  SUM: over(sum),
  SUMIF: ifOne(sum),
  SUMIFS: ifAll(sum),
  SUMPRODUCT: {
    takes: 'a*a',
    run(operands: Operand[], scope) {
      const grids = operands.map((operand) => scope.grid(operand));
      sameShape(grids);
      const factors = grids.map((grid) =>
        valuesOf(grid, scope).map((value) => (typeof settled(value) === 'number' ? (value as number) : 0)),
      );
      return sum(factors.reduce((products, next) => products.map((product, at) => product * (next[at] ?? 0))));
    },
  },
  VAR: over(variance(1)),
  'VAR.P': over(variance(0)),
  'VAR.S': over(variance(1)),
  VARP: over(variance(0)),
};
