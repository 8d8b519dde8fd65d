import type { Rectangle } from '../xlsx/address.ts';
import { numberIn } from './amounts.ts';
import { isDate } from './dates.ts';
import type { Plain } from './grid.ts';

/** How many rows that hold anything are searched for the heading, and how many under it show what its columns hold. */
const SEARCHED = 40;
const UNIT = /^[([].*[)\]]$|^([십백천]?\s?[만억]?\s?원|개|명|건|대|회|%|ea|kg|krw|usd)$/i;

export const squeezed = (cell: Plain | undefined): string =>
  String(cell ?? '')
    .replace(/\s/g, '')
    .toLowerCase();

export const isValue = (cell: Plain | undefined): boolean =>
  typeof cell === 'string' ? numberIn(cell) !== undefined || isDate(cell) : (cell ?? null) !== null;

const isYear = (cell: Plain): boolean => /^(19|20)\d\d$/.test(String(cell));
const isWords = (row: Plain[]): boolean => row.every((cell) => !isValue(cell) || isYear(cell));
const countOf = (row: Plain[]): number => row.filter((cell) => cell !== null).length;

/** A row with each merged cell's text in all the columns that it covers. A title, alone on its row, is not spread. */
function spread(rows: Plain[][], merges: Rectangle[], at: number): Plain[] {
  const row = [...(rows[at] ?? [])];
  const covering = merges.filter(({ top, bottom }) => top <= at + 1 && at + 1 <= bottom);
  if (countOf(row) < 2 && !covering.some(({ top }) => top <= at)) return row;
  for (const { top, left, right } of covering) row.fill(rows[top - 1]?.[left - 1] ?? null, left - 1, right);
  return row;
}

/** The first row of words that is about as full as any, above the first full row of values. Else the first that is half full. */
function firstHeadingRow(rows: Plain[][], merges: Rectangle[]): number {
  const places: number[] = [];
  for (let at = 0; at < rows.length && places.length < SEARCHED; at++) if (countOf(rows[at] ?? []) > 0) places.push(at);
  const seen = places.map((at) => {
    const row = spread(rows, merges, at);
    return { at, count: countOf(row), words: isWords(row) };
  });
  const most = Math.max(...seen.map(({ count }) => count));
  const data = seen.find(({ count, words }) => count === most && !words)?.at ?? rows.length;
  const wide = seen.filter(({ count }) => count * 2 > most);
  const worded = wide.filter(({ at, words }) => words && at < data);
  const best = Math.max(...worded.map(({ count }) => count));
  // Details of an export, such as `Author, Kim`, can be nearly as wide as a narrow table.
  const adjoins = ({ at, count }: (typeof seen)[number]) =>
    count === best || (count === best - 1 && best > 3 && countOf(rows[at + 1] ?? []) > 0);
  return (worded.find(adjoins) ?? wide[0])?.at ?? 0;
}

/** Whether row `at` goes on with the heading above it: under merged cells, as units, or naming the parts of a group. */
function continues(rows: Plain[][], merges: Rectangle[], at: number): boolean {
  const [above = [], row = []] = [rows[at - 1], rows[at]];
  if (countOf(row) === 0 || !isWords(row)) return false;
  const splits = ({ bottom, left, right }: Rectangle) => bottom === at && countOf(row.slice(left - 1, right)) > 1;
  if (merges.some(({ top, bottom }) => top <= at && bottom > at)) return true;
  const below = rows.slice(at + 1, at + SEARCHED);
  const overValues = (column: number) => below.filter((each) => isValue(each[column])).length * 2 > below.length;
  const filled = row.flatMap((cell, column) => (cell === null ? [] : column));
  if (!filled.some(overValues)) return false;
  return (
    merges.some(splits) ||
    filled.every((column) => UNIT.test(String(row[column]))) ||
    filled.some((column) => overValues(column) && above[column] === null)
  );
}

function labelOf(cell: Plain | undefined): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  const text = String(cell ?? '').replace(/\s+/g, ' ');
  // Forms space their headings out: 금  액.
  return /^[가-힣]( [가-힣])+$/.test(text) ? text.replaceAll(' ', '') : text;
}

/** A column goes by its lowest name, after those of its groups where that alone would not tell it from another. */
function namesOf(levels: Plain[][]): string[] {
  const paths = (levels[0] ?? []).map((_, column) => {
    const labels = levels.map((level, depth) => {
      const isGroup = depth < levels.length - 1 && levels.at(-1)?.[column] !== null;
      return labelOf(isGroup ? level.slice(0, column + 1).findLast((cell) => cell !== null) : level[column]);
    });
    const path = [...new Set(labels.filter(Boolean))];
    const unit = path.length > 1 && UNIT.test(path.at(-1) ?? '') ? path.pop()?.replace(/^[([]|[)\]]$/g, '') : '';
    return { path, unit: unit ? `(${unit})` : '' };
  });
  const lowest = paths.map(({ path }) => squeezed(path.at(-1)));
  return paths.map(({ path, unit }, at) => {
    const own = lowest[at] ?? '';
    const isAlone = lowest.indexOf(own) === lowest.lastIndexOf(own) && !/^(소계|합계|계)$/.test(own);
    return path.slice(isAlone ? -1 : 0).join(' ') + unit;
  });
}

/** The heading takes the rows from `top` up to `end`, counted from 0. A column that has no name gets an empty one. */
export function headingOf(rows: Plain[][], all: Rectangle[], given?: number) {
  let top = given ?? firstHeadingRow(rows, all.slice(0, 2000));
  let end = top + 1;
  const merges = all.filter((merge) => merge.top <= top + 4);
  while (end - top < 3 && continues(rows, merges, end)) end++;
  const own = (rows[top] ?? []).flatMap((cell) => (cell === null ? [] : squeezed(cell)));
  const above = rows[top - 1] ?? [];
  if (given === undefined && new Set(own).size < own.length && countOf(above) > 1 && isWords(above)) top--;
  const levels = Array.from({ length: end - top }, (_, depth) => spread(rows, merges, top + depth));
  return { top, end, names: namesOf(levels), isWorded: isWords(rows[top] ?? []) };
}
