import { dateToSerial } from 'numfmt';
import { unescapeXml } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { columnNumber, LAST_COLUMN, LAST_ROW, parseRectangle } from './address.ts';
import { type Cell, CellError, DAYS_FROM_1900_TO_1904, type Value } from './cells.ts';
import { shifted } from './formula/tokens.ts';

/** Sheets are scanned, not parsed into a tree: they can hold millions of cells. An element left open runs to the end. */
const element = (name: string, flags = 's') =>
  new RegExp(`<(?:\\w+:)?${name}(?=[\\s/>])([^>]*?)(?:/>|>(.*?)(?:</(?:\\w+:)?${name}>|$))`, flags);

export const ROW = element('row', 'gs');
export const CELL = element('c', 'gs');
export const FORMULA = element('f');
export const STRING_ITEM = element('si', 'gs');
const VALUE = element('v');
const TEXT = element('t', 'gs');
const PHONETIC = element('rPh', 'gs');

/** How Excel and nearly every other program spell a cell. One match takes such a cell apart, which halves a scan. */
const USUAL_CELL =
  /<c r="([A-Z]{1,2})\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:\/>|>(?:<f>([^<]+)<\/f>)?(?:<v>([^<]*)<\/v>|<is><t[^>/]*>([^<]*)<\/t><\/is>)<\/c>)/y;
const ROW_START = /<((?:\w+:)?row)(?=[\s/>])([^>]*)>/g;
const ADDRESS = /\sr=["']([A-Za-z]*)(\d+)/;
const STYLE = /\ss=["'](\d+)/;
const TYPE = /\st=["'](\w+)/;

/** Excel spells a character that XML cannot hold as `_x000D_`. */
export const unspelled = (text: string): string =>
  text.includes('_x')
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

const decoded = (xml: string): string => unspelled(unescapeXml(xml));

/** Strict files hold dates as ISO 8601 text: a day, a time of day, or both. */
function serialOf(text: string, date1904: boolean): number | undefined {
  const [found, day, hours = 0, minutes = 0, seconds = 0] =
    /^(\d{4}-\d\d-\d\d)?T?(?:(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?Z?$/.exec(text) ?? [];
  const time = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400;
  if (!day || /^1899-12-3/.test(day)) return found ? time : undefined;
  const serial = (dateToSerial(day.split('-').map(Number)) ?? 0) - (date1904 ? DAYS_FROM_1900_TO_1904 : 0);
  return serial > 0 ? serial + time : undefined;
}

export function richText(xml: string): string {
  const runs = xml.includes('rPh') ? xml.replace(PHONETIC, '') : xml;
  let text = '';
  TEXT.lastIndex = 0;
  for (let found = TEXT.exec(runs); found; found = TEXT.exec(runs)) text += found[2] ?? '';
  return decoded(text);
}

export const rowNumber = (attributes: string, previous: number): number =>
  Number(ADDRESS.exec(attributes)?.[2] ?? previous + 1);

export function columnOf(attributes: string, previous: number): number {
  const letters = ADDRESS.exec(attributes)?.[1];
  return letters ? columnNumber(letters) : previous + 1;
}

/** Turns a sheet's XML into cells, a run of whole rows at a time. */
export class SheetScanner {
  readonly #strings: string[];
  readonly #blanks: boolean;
  readonly #date1904: boolean;
  readonly #shared = new Map<string, Cell>();
  #column = 0;
  lastRow = 0;
  sawHiddenRow = false;

  constructor(strings: string[], blanks: boolean, date1904: boolean) {
    this.#date1904 = date1904;
    this.#strings = strings;
    this.#blanks = blanks;
  }

  #value(type: string | undefined, text: string | undefined): Value {
    if (type === 'str' || type === 'inlineStr') return decoded(text ?? '');
    if (!text) return null;
    if (type === 's') return this.#strings[Number(text)] ?? '';
    if (type === 'b') return text === '1' || text === 'true';
    if (type === 'e') return new CellError(text);
    if (type === 'd') return serialOf(text, this.#date1904) ?? text;
    const number = Number(text);
    return Number.isNaN(number) ? decoded(text) : number;
  }

  #formula(cell: Cell, inner: string): void {
    const [found, attributes = '', text] = FORMULA.exec(inner) ?? [];
    if (!found) return;
    const type = TYPE.exec(attributes)?.[1];
    const group = type === 'shared' ? /\ssi=["'](\d+)/.exec(attributes)?.[1] : undefined;
    const first = group === undefined ? undefined : this.#shared.get(group);
    if (text) cell.formula = decoded(text);
    else if (first?.formula) cell.formula = shifted(first.formula, cell.row - first.row, cell.column - first.column);
    if (text && group !== undefined) this.#shared.set(group, cell);
    if (type === 'array') cell.array = parseRectangle(/\sref=["']([\w:$]+)/.exec(attributes)?.[1] ?? '');
  }

  /** Adds cells for as long as they are spelled as usual. Returns where that ends. */
  #addUsual(cells: Cell[], xml: string, start: number): number {
    let at = start;
    USUAL_CELL.lastIndex = at;
    for (let found = USUAL_CELL.exec(xml); found; found = USUAL_CELL.exec(xml)) {
      at = USUAL_CELL.lastIndex;
      this.#column = columnNumber(found[1] ?? '');
      const text = found[5] ?? found[6];
      if (text === undefined && !this.#blanks) continue;
      const value = text === undefined ? null : this.#value(found[3], text);
      const formula = found[4] && decoded(found[4]);
      cells[this.#column] = { row: this.lastRow, column: this.#column, value, style: Number(found[2] ?? 0), formula };
    }
    return at;
  }

  #addAny(cells: Cell[], xml: string): void {
    for (const [, attributes = '', inner] of xml.matchAll(CELL)) {
      this.#column = columnOf(attributes, this.#column);
      if (this.#column > LAST_COLUMN) throw damaged('a cell lies beyond the edge of its sheet');
      if (!inner && !this.#blanks) continue;
      const type = TYPE.exec(attributes)?.[1];
      const text = inner && VALUE.exec(inner)?.[2];
      const value = !inner ? null : type === 'inlineStr' && !text ? richText(inner) : this.#value(type, text);
      const style = Number(STYLE.exec(attributes)?.[1] ?? 0);
      const cell: Cell = { row: this.lastRow, column: this.#column, value, style, formula: undefined };
      if (inner) this.#formula(cell, inner);
      cells[this.#column] = cell;
    }
  }

  /** Each row is sparse, by column. */
  rows(xml: string): [number, Cell[]][] {
    const rows: [number, Cell[]][] = [];
    ROW_START.lastIndex = 0;
    for (let found = ROW_START.exec(xml); found; found = ROW_START.exec(xml)) {
      const attributes = found[2] ?? '';
      this.lastRow = rowNumber(attributes, this.lastRow);
      this.sawHiddenRow ||= /hidden=.[1t]/.test(attributes);
      this.#column = 0;
      if (attributes.endsWith('/')) continue;
      const cells: Cell[] = [];
      const rest = this.#addUsual(cells, xml, ROW_START.lastIndex);
      const end = xml.indexOf(`</${found[1]}`, rest);
      if (end < 0 || this.lastRow > LAST_ROW || this.lastRow < 1)
        throw damaged(`row ${this.lastRow} of a sheet is broken`);
      if (end > rest) this.#addAny(cells, xml.slice(rest, end));
      if (cells.length > 0) rows.push([this.lastRow, cells]);
      ROW_START.lastIndex = end;
    }
    return rows;
  }
}
