import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { Archive } from '../package/archive.ts';
import {
  mainPart,
  type Part,
  relatedParts,
  relationshipsOf,
  targetOfId,
  targetOfType,
} from '../package/relationships.ts';
import { attribute, child, children, type Element, find, parseXml, textOf } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { LAST_ROW, parseRectangle, type Rectangle, sameName, unquoteSheet } from './address.ts';
import type { Book, Sheet, SheetTable } from './cells.ts';
import { richText, SheetScanner, STRING_ITEM, unspelled } from './scan.ts';
import { CellStyles } from './styles.ts';

const KIND = 'an Excel workbook';
/** A row that reaches further than this is most likely all but empty. */
const SPARSE_ROW = 256;

export interface SheetEntry {
  name: string;
  part: string;
  hidden: boolean;
}

/** `root` is the sheet's XML without its rows. */
export type LoadedSheet = Sheet & Omit<Part, 'name'> & SheetEntry;

export const partOf = ({ part, root, relationships }: LoadedSheet): Part => ({ name: part, root, relationships });

export const mergesOf = ({ root }: LoadedSheet): Rectangle[] =>
  find(root, 'mergeCell').flatMap((merge) => parseRectangle(attribute(merge, 'ref') ?? '') ?? []);

const isOn = (element: Element | undefined, name: string): boolean => /^(1|true)$/.test(attribute(element, name) ?? '');

/** Regroups a stream of XML so that each piece but the last ends with the end tag of `name`. */
async function* wholeElements(stream: AsyncIterable<string>, name: string): AsyncGenerator<string> {
  const endTag = new RegExp(`^</(\\w+:)?${name}>`);
  let rest = '';
  for await (const piece of stream) {
    let at = piece.lastIndexOf('</');
    while (at > 0 && !endTag.test(piece.slice(at, at + 24))) at = piece.lastIndexOf('</', at - 1);
    const end = at > 0 ? piece.indexOf('>', at) + 1 : 0;
    if (end > 0) yield rest + piece.slice(0, end);
    rest = end > 0 ? piece.slice(end) : rest + piece;
    if (rest.length > LIMITS.documentPartBytes) throw damaged('a sheet goes on without end');
  }
  yield rest;
}

interface LoadOptions extends Partial<Rectangle> {
  /** Keeps the cells that have only a style, which people apply to whole columns at a time. */
  blanks?: boolean;
  /** Takes each row instead of the sheet, which then holds none. */
  onRow?(row: number, cells: Sheet['rows'][number]): void;
}

export class Workbook {
  readonly archive: Archive;
  readonly main: Part;
  readonly styles: CellStyles;
  readonly entries: SheetEntry[];
  readonly date1904: boolean;
  readonly #strings: string[] = [];
  #cellCount = 0;

  private constructor(archive: Archive, main: Part, styles: CellStyles) {
    this.archive = archive;
    this.main = main;
    this.styles = styles;
    this.date1904 = isOn(child(main.root, 'workbookPr'), 'date1904');
    this.entries = find(child(main.root, 'sheets'), 'sheet').map((sheet) => ({
      name: unspelled(attribute(sheet, 'name') ?? ''),
      part: targetOfId(main.relationships, attribute(sheet, ':id')) ?? '',
      hidden: /hidden/i.test(attribute(sheet, 'state') ?? ''),
    }));
  }

  static async open(bytes: Bytes): Promise<Workbook> {
    return Workbook.from(Archive.open(bytes, KIND));
  }

  static async from(archive: Archive): Promise<Workbook> {
    const main = await mainPart(archive, 'workbook', KIND);
    const workbook = new Workbook(
      archive,
      main,
      new CellStyles(await archive.optionalXml(targetOfType(main.relationships, 'styles'))),
    );
    const strings = targetOfType(main.relationships, 'sharedStrings');
    if (strings && archive.has(strings))
      for await (const xml of wholeElements(archive.stream(strings), 'si'))
        for (const item of xml.matchAll(STRING_ITEM)) workbook.#strings.push(richText(item[2] ?? ''));
    return workbook;
  }

  /** Scripts save placeholders for values, and ask Excel to compute them all on opening. */
  get trustsSaved(): boolean {
    return !isOn(child(this.main.root, 'calcPr'), 'fullCalcOnLoad');
  }

  /** Takes `Sales!A1:D9`, `Sales` or `A1:D9` apart. */
  locate(text: string): { entry?: SheetEntry; area?: Rectangle } {
    const named = (name: string) => this.entries.find((entry) => sameName(entry.name, unquoteSheet(name)));
    if (named(text)) return { entry: named(text) };
    const [, sheet, cells = ''] = /^(?:(.*)!)?(.*)$/s.exec(text.trim()) ?? [];
    const [entry, area] = [sheet ? named(sheet) : undefined, parseRectangle(cells)];
    if (area && (entry || !sheet)) return { entry, area };
    const names = this.entries.map(({ name }) => name).join(', ');
    throw new Failure(
      'bad-arguments',
      `"${text}" is not a sheet or a place such as ${this.entries[0]?.name}!B2. The sheets are: ${names}.`,
    );
  }

  /** Keeps only the rows from `top` to `bottom`, so that part of a sheet can be read however large the whole is. */
  async load(
    entry: SheetEntry,
    { top = 1, bottom = LAST_ROW, blanks = false, onRow }: LoadOptions = {},
  ): Promise<LoadedSheet> {
    const scanner = new SheetScanner(this.#strings, blanks, this.date1904);
    const rows: Sheet['rows'] = [];
    let [head, tail] = [undefined as string | undefined, undefined as string | undefined];
    for await (const xml of wholeElements(this.archive.stream(entry.part || 'a sheet'), 'row')) {
      if (tail !== undefined) {
        tail += xml;
        continue;
      }
      const opening = head === undefined ? /<(\w+:)?sheetData\b[^>]*>/.exec(xml) : undefined;
      const start = opening ? opening.index + opening[0].length : 0;
      head ??= xml.slice(0, start);
      const end = opening === null || opening?.[0].endsWith('/>') ? start : xml.search(/<\/(\w+:)?sheetData>/);
      if (end >= 0) tail = xml.slice(end);
      for (const [row, cells] of scanner.lastRow > bottom
        ? []
        : scanner.rows(xml.slice(start, end < 0 ? undefined : end))) {
        if (row < top || row > bottom) continue;
        if (onRow) onRow(row, cells);
        else rows[row] = cells;
        this.#cellCount += cells.length > SPARSE_ROW ? Object.keys(cells).length : cells.length;
      }
      if (this.#cellCount > LIMITS.workbookCells)
        throw new Failure(
          'failed',
          `it is too large: it has over ${LIMITS.workbookCells} cells. Read a range, such as ${entry.name}!1:1000.`,
        );
    }
    const root = parseXml(`${head}${tail ?? ''}`, entry.part);
    return {
      ...entry,
      rows,
      root,
      hasHiddenRows: scanner.sawHiddenRow,
      relationships: await relationshipsOf(this.archive, entry.part),
    };
  }

  async #tablesOf(sheet: LoadedSheet): Promise<SheetTable[]> {
    return (await relatedParts(this.archive, partOf(sheet), 'table')).flatMap(({ root }) => {
      const area = parseRectangle(attribute(root, 'ref') ?? '');
      const columns = find(root, 'tableColumn').map((column) => unspelled(attribute(column, 'name') ?? ''));
      const [headerRows, totalRows] = [
        Number(attribute(root, 'headerRowCount') ?? 1),
        Number(attribute(root, 'totalsRowCount') ?? 0),
      ];
      return area
        ? { ...area, name: attribute(root, 'displayName') ?? '', sheet: sheet.name, columns, headerRows, totalRows }
        : [];
    });
  }

  get names(): Book['names'] {
    return children(child(this.main.root, 'definedNames'), 'definedName').map((each) => ({
      name: attribute(each, 'name') ?? '',
      sheet: this.entries[Number(attribute(each, 'localSheetId'))]?.name,
      formula: textOf(each),
    }));
  }

  async loadAll({ blanks = false } = {}): Promise<Omit<Book, 'sheets'> & { sheets: LoadedSheet[] }> {
    this.#cellCount = 0;
    const sheets: LoadedSheet[] = [];
    for (const entry of this.entries) sheets.push(await this.load(entry, { blanks }));
    const tables = (await Promise.all(sheets.map((sheet) => this.#tablesOf(sheet)))).flat();
    const iterates = isOn(child(this.main.root, 'calcPr'), 'iterate');
    const hasMacros = targetOfType(this.main.relationships, 'vbaProject') !== undefined;
    const roundsToFormat = /^(0|false)$/.test(attribute(child(this.main.root, 'calcPr'), 'fullPrecision') ?? '');
    return { sheets, tables, names: this.names, date1904: this.date1904, iterates, hasMacros, roundsToFormat };
  }
}
