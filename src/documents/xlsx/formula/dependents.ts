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

  const reached = new Set<Cell>();
  for (const [sheet, cell] of queue) {
    if (reached.has(cell)) continue;
    reached.add(cell);
    for (const filled of filledBy(sheet, cell)) queue.push([sheet, filled]);
    for (const reader of singles.get(keyOf(sheet, cell.row, cell.column))?.readers ?? []) queue.push(reader);
    for (const [key, { area, readers }] of ranges) {
      if (area.sheet !== sheet || !contains(area.box, cell.row, cell.column)) continue;
      ranges.delete(key);
      for (const reader of readers) queue.push(reader);
    }
  }
  return reached;
}
