import { dateToSerial } from 'numfmt';
import { unescapeXml } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { columnNumber, LAST_COLUMN, LAST_ROW, parseRectangle } from './address.ts';
import { type Cell, CellError, type Value } from './cells.ts';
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

/** How Excel and nearly every other program spell a cell's attributes, which one match then takes apart. */
const USUAL_ATTRIBUTES = /^ r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?$/;
const ADDRESS = /\sr=["']([A-Za-z]*)(\d+)/;
const STYLE = /\ss=["'](\d+)/;
const TYPE = /\st=["'](\w+)/;

/** Excel spells a character that XML cannot hold as `_x000D_`. */
function decoded(xml: string): string {
  const text = unescapeXml(xml);
  return text.includes('_x')
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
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
  readonly #shared = new Map<string, Cell>();
  lastRow = 0;
  sawHiddenRow = false;

  constructor(strings: string[], blanks: boolean) {
    this.#strings = strings;
    this.#blanks = blanks;
  }

  #value(type: string | undefined, inner: string): Value {
    if (type === 'inlineStr' && !inner.includes('<v>')) return richText(inner);
    const plain = inner.startsWith('<v>') && inner.endsWith('</v>');
    const text = plain ? inner.slice(3, -4) : VALUE.exec(inner)?.[2];
    if (type === 'str' || type === 'inlineStr') return decoded(text ?? '');
    if (!text) return null;
    if (type === 's') return this.#strings[Number(text)] ?? '';
    if (type === 'b') return text === '1' || text === 'true';
    if (type === 'e') return new CellError(text);
    if (type === 'd') return (/^\d{4}-/.test(text) && dateToSerial(text.match(/\d+/g)?.map(Number) ?? [])) || text;
    return Number.isNaN(Number(text)) ? decoded(text) : Number(text);
  }

  #formula(cell: Cell, inner: string): void {
    const [found, attributes = '', text] = FORMULA.exec(inner) ?? [];
    if (!found) return;
    const type = TYPE.exec(attributes)?.[1];
    const group = type === 'shared' ? /\ssi=["'](\d+)/.exec(attributes)?.[1] : undefined;
    const first = group === undefined ? undefined : this.#shared.get(group);
    if (text) cell.formula = unescapeXml(text);
    else if (first?.formula) cell.formula = shifted(first.formula, cell.row - first.row, cell.column - first.column);
    if (text && group !== undefined) this.#shared.set(group, cell);
    if (type === 'array') cell.array = parseRectangle(/\sref=["']([\w:$]+)/.exec(attributes)?.[1] ?? '');
  }

  /** Each row is sparse, by column. */
  *rows(xml: string): Generator<[number, Cell[]]> {
    for (const [, rowAttributes = '', content = ''] of xml.matchAll(ROW)) {
      const row = rowNumber(rowAttributes, this.lastRow);
      const cells: Cell[] = [];
      let column = 0;
      CELL.lastIndex = 0;
      for (let found = CELL.exec(content); found; found = CELL.exec(content)) {
        const attributes = found[1] ?? '';
        const inner = found[2] ?? '';
        const usual = USUAL_ATTRIBUTES.exec(attributes);
        column = usual?.[1] ? columnNumber(usual[1]) : columnOf(attributes, column);
        if (!inner && !this.#blanks) continue;
        const value = inner ? this.#value(usual ? usual[3] : TYPE.exec(attributes)?.[1], inner) : null;
        const cell: Cell = { row, column, value, style: Number((usual ? usual[2] : STYLE.exec(attributes)?.[1]) ?? 0) };
        if (inner && !inner.startsWith('<v>') && !inner.startsWith('<is>')) this.#formula(cell, inner);
        if (column > LAST_COLUMN || row > LAST_ROW) throw damaged('a cell lies beyond the edge of its sheet');
        cells[column] = cell;
      }
      this.lastRow = row;
      this.sawHiddenRow ||= /hidden=.[1t]/.test(rowAttributes);
      if (cells.length > 0) yield [row, cells];
    }
  }
}
