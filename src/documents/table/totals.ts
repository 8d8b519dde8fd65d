import { numberIn } from './amounts.ts';
import type { Column } from './columns.ts';
import { isDate } from './dates.ts';
import type { Plain } from './grid.ts';
import { isValue } from './heading.ts';

const TOTAL = /^(총?합계|총합|[소총누중월]계|계|평균|(grand|sub)?totals?|sum|average)$/i;
const NAMED_TOTAL = /(합 ?계|소 ?계|총 ?계|누 ?계|\s계|\s요약|\s(sub)?total)$/i;
/** A total of these is a mean, a ratio or the last value. */
const NOT_ADDED = /율|률|비중|단가|평균|잔액|잔고|재고|누계|%|rate|ratio|price|average|balance/i;

/** `합계`, `[소 계]`, or `서울 소계` in a row that lacks a date and leaves a cell empty or starts with it. */
export function isTotal(row: Plain[]): boolean {
  for (const [at, cell] of row.entries()) {
    if (typeof cell !== 'string') {
      if (typeof cell === 'number' && at > 0) return false;
      continue;
    }
    if (!/계|합|평|요약|total|sum|average/i.test(cell)) {
      if (at > 0 && numberIn(cell) !== undefined) return false;
      continue;
    }
    const label = cell.replace(/(?<=\S)\s*\(.*\)$/, '').replace(/^[[<(【*■▶\s]+|[\]>)】*:\s]+$/g, '');
    const isDated = row.some((each) => isDate(each));
    const leads = row.slice(0, at).every((each) => each === null);
    if (TOTAL.test(label.replace(/\s/g, '')) && (leads || !isDated)) return true;
    if (NAMED_TOTAL.test(label) && !isDated && (leads || row.includes(null))) return row.some(isValue);
  }
  return false;
}

export interface Total {
  line: number;
  /** How many rows of data stand above it. */
  after: number;
  cells: Plain[];
}

/**
 * Where a file's own total is not the sum of rows next to it: of all, of those back to an earlier total, or of those
 * down to the next. Someone has typed over it, or a row is missing or misread.
 */
export function disagreements(totals: Total[], names: string[], columns: Column[], decimalComma?: boolean): string[] {
  const borders = [...new Set([0, ...totals.map(({ after }) => after), columns[0]?.cells.length ?? 0])];
  return columns.flatMap(({ kind, cells }, at) => {
    if (kind !== 'number' || NOT_ADDED.test(names[at] ?? '')) return [];
    const running = [0];
    for (const cell of cells) running.push((running.at(-1) ?? 0) + (typeof cell === 'number' ? cell : 0));
    const sumTo = (end: number) => running[end] ?? 0;
    const known = new Set(borders.map((end) => Math.round(sumTo(end))));
    return totals.flatMap(({ line, after, cells: own }) => {
      const cell = own[at];
      const stated = typeof cell === 'string' ? numberIn(cell, decimalComma) : cell;
      if (typeof stated !== 'number' || own.some((each) => /평균|누 ?계|average/i.test(String(each)))) return [];
      const ends = [sumTo(after) - stated, sumTo(after) + stated];
      if (Math.abs(sumTo(cells.length) - stated) < 0.5 || ends.some((end) => known.has(Math.round(end)))) return [];
      const isLast = after === cells.length && line === totals.at(-1)?.line;
      const from = isLast ? 0 : (borders.findLast((border) => border < after) ?? 0);
      const sum = Number((after === 0 ? sumTo(cells.length) : sumTo(after) - sumTo(from)).toPrecision(12));
      return `the total in row ${line} gives ${names[at]} as ${stated}, but its rows add up to ${sum}`;
    });
  });
}
