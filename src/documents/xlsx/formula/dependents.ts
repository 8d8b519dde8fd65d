import { contains } from '../address.ts';
import { type Book, type Cell, CellError, cellsOf, type Sheet } from '../cells.ts';
import { filledBy } from './calculator.ts';
import { Uncomputable } from './parse.ts';
import { type Home, resolveToken } from './references.ts';
import { tokenize } from './tokens.ts';
import type { Area } from './values.ts';

/** Formulas whose references show only when they run. */
const ROAMING = /\b(INDIRECT|OFFSET)\(|[\w)]:\w+\(|\):/i;

/** The areas that a formula names, through defined names too. Undefined if it may read others. */
export function areasIn(book: Book, formula: string, home: Home, seen = new Set<string>()): Area[] | undefined {
  if (ROAMING.test(formula)) return;
  const areas: Area[] = [];
  for (const token of tokenize(formula)) {
    if (token.kind !== 'area' && token.kind !== 'name' && token.kind !== 'table') continue;
    try {
      const found = resolveToken(book, token, home);
      const inner =
        typeof found !== 'string' ? found : seen.has(found) ? [] : areasIn(book, found, home, seen.add(found));
      if (!inner) return;
      areas.push(...inner);
    } catch (error) {
      if (!(error instanceof CellError || error instanceof Uncomputable)) throw error;
    }
  }
  return areas;
}

/** Ranges are filed under each band of rows that they touch, so that a changed cell meets only those near it. */
const [BAND, MOST_BANDS, TALL] = [32, 8, -1];
const bandOf = (row: number): number => Math.floor(row / BAND);

interface Watch {
  area: Area;
  readers: [Sheet, Cell][];
}

/** The changed cells, and every formula that depends on one of them, however remotely. */
export function withDependents(book: Book, changed: [Sheet, Cell][]): Set<Cell> {
  const singles = new Map<string, Watch>();
  const ranges = new Map<string, Watch>();
  const keyOf = (sheet: Sheet, ...place: number[]) => `${place.join(' ')} ${sheet.name}`;
  const queue = [...changed];
  for (const sheet of book.sheets)
    for (const cell of cellsOf(sheet)) {
      const areas = cell.formula === undefined ? [] : areasIn(book, cell.formula, { sheet, ...cell });
      if (!areas) queue.push([sheet, cell]);
      for (const area of areas ?? []) {
        const { top, left, bottom, right } = area.box;
        const [watches, key] =
          area.height * area.width === 1
            ? [singles, keyOf(area.sheet, top, left)]
            : [ranges, keyOf(area.sheet, top, left, bottom, right)];
        if (!watches.has(key)) watches.set(key, { area, readers: [] });
        watches.get(key)?.readers.push([sheet, cell]);
      }
    }

  const bands = new Map<string, Set<Watch>>();
  for (const watch of ranges.values()) {
    const { sheet, box } = watch.area;
    const [first, last] =
      bandOf(box.bottom) - bandOf(box.top) < MOST_BANDS ? [bandOf(box.top), bandOf(box.bottom)] : [TALL, TALL];
    for (let band = first; band <= last; band++)
      bands.set(keyOf(sheet, band), (bands.get(keyOf(sheet, band)) ?? new Set()).add(watch));
  }

  const reached = new Set<Cell>();
  for (const [sheet, cell] of queue) {
    if (reached.has(cell)) continue;
    reached.add(cell);
    for (const filled of filledBy(sheet, cell)) queue.push([sheet, filled]);
    for (const reader of singles.get(keyOf(sheet, cell.row, cell.column))?.readers ?? []) queue.push(reader);
    for (const near of [bands.get(keyOf(sheet, bandOf(cell.row))), bands.get(keyOf(sheet, TALL))])
      for (const watch of near ?? []) {
        if (!contains(watch.area.box, cell.row, cell.column)) continue;
        near?.delete(watch);
        for (const reader of watch.readers) queue.push(reader);
      }
  }
  return reached;
}
