import { parseRectangle, sameName, unquoteSheet } from '../address.ts';
import type { Book, Sheet, SheetTable } from '../cells.ts';
import type { Token } from './tokens.ts';
import { Area, fail, giveUp } from './values.ts';

/** Where a formula stands. */
export interface Home {
  sheet: Sheet;
  row: number;
  column: number;
}

const sheetNamed = (book: Book, name: string): Sheet | undefined =>
  book.sheets.find((sheet) => sheet.name === name || sameName(sheet.name, name));

/** The sheets that a reference covers: several in `Jan:Dec!B2`. One in another workbook cannot be computed. */
function sheetsOf(book: Book, { sheet }: Token, home: Home): Sheet[] {
  if (!sheet) return [home.sheet];
  if (sheet.includes('[')) giveUp();
  const ends = unquoteSheet(sheet)
    .split(':')
    .map((name) => book.sheets.indexOf(sheetNamed(book, name) ?? fail('#REF!')));
  return book.sheets.slice(Math.min(...ends), Math.max(...ends) + 1);
}

function rowsOf(table: SheetTable, specials: string[], home: Home): [number, number] {
  const [first, last] = [table.top + table.headerRows, table.bottom - table.totalRows];
  const spans = specials.map((special): [number, number] => {
    if (special === '#all') return [table.top, table.bottom];
    if (special === '#headers') return table.headerRows ? [table.top, table.top] : fail('#REF!');
    if (special === '#totals') return table.totalRows ? [table.bottom, table.bottom] : fail('#REF!');
    if (special === '#this row') return home.row < first || home.row > last ? fail('#VALUE!') : [home.row, home.row];
    return [first, last];
  });
  return spans.length > 0 ? [Math.min(...spans.flat()), Math.max(...spans.flat())] : [first, last];
}

/** `Sales[금액]`, `Sales[[#This Row],[금액]]` and the like. */
function tableArea(book: Book, text: string, home: Home): Area | undefined {
  const [name = ''] = text.split('[');
  const table = book.tables.find((each) => sameName(each.name, name));
  const sheet = table && sheetNamed(book, table.sheet);
  if (!table || !sheet) return;
  const items = [...text.matchAll(/\[((?:[^[\]']|'.)+)\]/g)].map(([, item = '']) => item);
  const columns = items
    .filter((item) => !item.startsWith('#'))
    .map((item) => table.left + table.columns.findIndex((each) => sameName(each, item.replace(/'(.)/g, '$1'))));
  if (columns.some((column) => column < table.left)) giveUp();
  const [top, bottom] = rowsOf(
    table,
    items.filter((item) => item.startsWith('#')).map((item) => item.toLowerCase()),
    home,
  );
  const across = columns.length > 0 ? columns : [table.left, table.right];
  return new Area(sheet, { top, bottom, left: Math.min(...across), right: Math.max(...across) });
}

/** The areas that a token stands for, or the formula of the name that it is. Throws as evaluation does. */
export function resolveToken(book: Book, token: Token, home: Home): Area[] | string {
  const sheets = sheetsOf(book, token, home);
  if (token.kind === 'area') return sheets.map((sheet) => new Area(sheet, parseRectangle(token.text) ?? giveUp()));
  const named = book.names.filter(({ name }) => sameName(name, token.text));
  const definition = named.find(({ sheet }) => sheet === sheets[0]?.name) ?? named.find(({ sheet }) => !sheet);
  if (definition) return definition.formula;
  return [
    tableArea(book, token.text, home) ??
      (token.kind === 'table' || token.text.startsWith('_xl') ? giveUp() : fail('#NAME?')),
  ];
}
