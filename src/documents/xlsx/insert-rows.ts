import { Failure } from '../../agent/failure.ts';
import { relationshipsOf } from '../package/relationships.ts';
import { escapeXml, unescapeXml, withAttribute } from '../package/xml.ts';
import { addressOf, LAST_ROW, printRectangle, sameName, unquoteSheet } from './address.ts';
import { escapeText } from './cell-xml.ts';
import { type Cell, cellsOf, type Sheet } from './cells.ts';
import { printTokens, shifted, tokenize } from './formula/tokens.ts';
import { CELL, columnOf, FORMULA, ROW, rowNumber } from './scan.ts';
import { type LoadedSheet, mergesOf, type Workbook } from './workbook.ts';

/** `count` new rows, the first of which is row `at`. */
export interface Insertion {
  sheet: LoadedSheet;
  at: number;
  count: number;
  /** The row beside them that they are like, as it is numbered beforehand. A range that ends on it takes them in. */
  model: number;
}

export const movedRow = ({ at, count }: Insertion, row: number): number =>
  row < at ? row : Math.min(row + count, LAST_ROW);

/** Whether the formula was filled down from the cell above. */
export function continuesSeries({ rows }: Sheet, row: number, column: number): boolean {
  const [above, own] = [rows[row - 1]?.[column]?.formula, rows[row]?.[column]?.formula];
  return above !== undefined && shifted(above, 1, 0) === own;
}

/** `grows` is asked, with the range's end as it is spelled, whether the range is to take in rows that only border on it. */
function movedArea(insertion: Insertion, area: string, grows: (end: string) => boolean): string {
  const { at, count, model } = insertion;
  const ends = area.split(':');
  const moved = ends.map((end, side) =>
    end.replace(/\d+$/, (digits) => {
      const row = Number(digits);
      const borders = ends.length === 2 && row === model && side === Number(model < at) && grows(end);
      return String(borders ? row + side * count : movedRow(insertion, row));
    }),
  );
  return moved.join(':');
}

/** A range within one row, such as a row's own total, never grows. */
const isTall = (area: string): boolean => {
  const [from = '', to = ''] = area.split(':');
  return from.replace(/\D/g, '') !== to.replace(/\D/g, '') || from.replaceAll('$', '') === to.replaceAll('$', '');
};

function movedFormula(
  insertion: Insertion,
  formula: string,
  home: Sheet | undefined,
  grows = (_end: string) => true,
): string {
  const { sheet } = insertion;
  if (home !== sheet && !formula.includes('!')) return formula;
  const tokens = tokenize(formula).map((token) => {
    const isOwn = token.sheet ? sameName(unquoteSheet(token.sheet), sheet.name) : home === sheet;
    if (token.kind !== 'area' || !isOwn) return token;
    return { ...token, text: movedArea(insertion, token.text, (end) => isTall(token.text) && grows(end)) };
  });
  return printTokens(tokens);
}

/** Formulas outside cells: in names, charts, conditional formats, validations and tables. */
const movedFormulas = (insertion: Insertion, xml: string, home: Sheet | undefined): string =>
  xml.replace(
    /(<(?:\w+:)?(?:f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula)(?: [^>]*[^/])?>)([^<]+)/g,
    (all, tag: string, text: string) => {
      const [old, isPrinted] = [unescapeXml(text), tag.includes('Print_Titles')];
      const moved = movedFormula(insertion, old, home, () => !isPrinted);
      return moved === old ? all : tag + escapeXml(moved);
    },
  );

/** The places that a part of the sheet's own names: ranges, anchors and page breaks. The last two count from 0. */
function movedPlaces(insertion: Insertion, xml: string): string {
  const fromZero = (row: string) => movedRow(insertion, Number(row) + 1) - 1;
  const areas = (list: string, grows: boolean) =>
    list.replace(/\S+/g, (area) => movedArea(insertion, area, () => grows && isTall(area)));
  return xml
    .replace(/<(?:\w+:)?(\w+)\b[^<>]*?\s(?:sq)?ref="[^"]*"/g, (tag, name: string) =>
      tag.replace(/[^"]*(?="$)/, (list) => areas(list, !/^(mergeCell|location)$/.test(name))),
    )
    .replace(/(?<=<xm:sqref>)[^<]*/g, (list) => areas(list, true))
    .replace(/(?<=<(?:\w+:)?[rR]ow>)\d+/g, (row) => `${fromZero(row)}`)
    .replace(/<((?:\w+:)?rowBreaks)\b.*?<\/\1>/s, (breaks) =>
      breaks.replace(/(?<= id=")\d+/g, (row) => `${movedRow(insertion, Number(row))}`),
    );
}

/** Shared formulas are spelled out, since those of one group no longer move alike. */
function movedCell(
  insertion: Insertion,
  xml: string,
  cell: Cell | undefined,
  formula: string | undefined,
  isOwn: boolean,
): string {
  const placed = isOwn
    ? xml.replace(/^(<[^>]*?\sr=["'][A-Z]+)(\d+)/i, (_, lead, row) => lead + movedRow(insertion, Number(row)))
    : xml;
  if (cell?.formula === undefined) return placed;
  return placed.replace(FORMULA, (old, attributes: string) => {
    const name = /^<([\w:]+)/.exec(old)?.[1];
    const kept = /["']shared["']/.test(attributes)
      ? ''
      : attributes.replace(/(?<=\sref=")[^"]*/, (area) => (isOwn ? movedArea(insertion, area, () => false) : area));
    return `<${name}${kept}>${escapeText(formula ?? cell.formula ?? '')}</${name}>`;
  });
}

/** The model row's height and cell styles, with nothing in them. */
function blankRows({ at, count, sheet, model }: Insertion, tag: string): string {
  const name = /^<([\w:]*)row/.exec(tag)?.[1] ?? '';
  const rowXml = (row: number) => {
    const cells = (sheet.rows[model] ?? []).flatMap((cell) =>
      cell ? `<${name}c r="${addressOf({ ...cell, row })}" s="${cell.style}"/>` : [],
    );
    return `${withAttribute(withAttribute(tag, 'r', row), 'hidden', undefined)}${cells.join('')}</${name}row>`;
  };
  return Array.from({ length: count }, (_, down) => rowXml(at + down)).join('');
}

function movedRows(insertion: Insertion, sheet: LoadedSheet, xml: string, formulas: Map<Cell, string>): string {
  const isOwn = sheet === insertion.sheet;
  let row = 0;
  return xml.replace(ROW, (whole: string, attributes: string, content = '') => {
    row = rowNumber(attributes, row);
    const name = /^<([\w:]+)/.exec(whole)?.[1];
    let column = 0;
    const cells = content.replace(CELL, (old: string, own: string) => {
      column = columnOf(own, column);
      const cell = sheet.rows[row]?.[column];
      return movedCell(insertion, old, cell, cell && formulas.get(cell), isOwn);
    });
    const tag = `<${name}${attributes}>`;
    const moved = `${isOwn ? withAttribute(tag, 'r', movedRow(insertion, row)) : tag}${cells}</${name}>`;
    if (!isOwn || row !== insertion.model) return moved;
    return row < insertion.at ? moved + blankRows(insertion, tag) : blankRows(insertion, tag) + moved;
  });
}

/** Cells that are merged across the model row are merged across the new ones too. */
function withMerges({ sheet, at, count, model }: Insertion, xml: string): string {
  const across = mergesOf(sheet).filter(({ top, bottom }) => top === model && bottom === model);
  if (across.length === 0) return xml;
  return xml.replace(/<((?:\w+:)?)mergeCells\b[^>]*>/, (tag, prefix) => {
    const rows = Array.from({ length: count }, (_, down) => ({ top: at + down, bottom: at + down }));
    const added = rows.flatMap((row) =>
      across.map((merge) => `<${prefix}mergeCell ref="${printRectangle({ ...merge, ...row })}"/>`),
    );
    return withAttribute(tag, 'count', undefined) + added.join('');
  });
}

async function moveSheet({ archive }: Workbook, insertion: Insertion, sheet: LoadedSheet): Promise<void> {
  const formulas = new Map<Cell, string>();
  for (const cell of cellsOf(sheet)) {
    const { formula, row, column } = cell;
    // A running total or a moving average ends where it does because of the row that it stands in.
    const grows = (end: string) =>
      /\$\d/.test(end) ||
      !(
        continuesSeries(sheet, row, column) ||
        continuesSeries(sheet, row + 1, column) ||
        (sheet === insertion.sheet && row === insertion.model)
      );
    const moved = formula && movedFormula(insertion, formula, sheet, grows);
    if (moved && moved !== formula) formulas.set(cell, moved);
  }
  const xml = await archive.text(sheet.part);
  const isOwn = sheet === insertion.sheet;
  const [start, end] = [xml.search(/<(\w+:)?sheetData\b/), xml.search(/<\/(\w+:)?sheetData>/)];
  if (end < 0) return;
  const around = (part: string) => movedFormulas(insertion, isOwn ? movedPlaces(insertion, part) : part, sheet);
  const rows =
    isOwn || formulas.size > 0 ? movedRows(insertion, sheet, xml.slice(start, end), formulas) : xml.slice(start, end);
  const tail = around(xml.slice(end));
  const moved = around(xml.slice(0, start)) + rows + (isOwn ? withMerges(insertion, tail) : tail);
  if (moved !== xml) archive.put(sheet.part, moved);
}

/** Makes room as Excel does: all that stands below moves down, and all that points there follows it. */
export async function insertRows(workbook: Workbook, sheets: LoadedSheet[], insertion: Insertion): Promise<void> {
  const { archive, main } = workbook;
  const { sheet, at, count } = insertion;
  const refuse = (why: string) =>
    new Failure('bad-arguments', `rows cannot be inserted at row ${at} of ${sheet.name}: ${why}.`);
  if (sheet.rows.length - 1 + count > LAST_ROW) throw refuse('its last rows would run off the sheet');
  if (cellsOf(sheet).some(({ array }) => array && array.top < at && array.bottom >= at))
    throw refuse('an array formula spans it');
  if (/\st=["']dataTable/.test(await archive.text(sheet.part))) throw refuse('only Excel can move its what-if table');
  const change = async (name: string, to: (xml: string) => string) => {
    const xml = archive.has(name) ? await archive.text(name) : '';
    const changed = to(xml);
    if (changed !== xml) archive.put(name, changed);
  };

  for (const each of sheets) await moveSheet(workbook, insertion, each);
  for (const { type, target } of sheet.relationships)
    if (/^(table|drawing|vmlDrawing|comments|threadedComment|pivotTable)$/.test(type))
      await change(target, (xml) => movedFormulas(insertion, movedPlaces(insertion, xml), sheet));
  for (const name of [main.name, ...archive.names.filter((each) => /\/charts\/chart[^/]*\.xml$/.test(each))])
    await change(name, (xml) => movedFormulas(insertion, xml, undefined));
  for (const { type, target } of await relationshipsOf(archive, main.name))
    if (type === 'pivotCacheDefinition')
      await change(target, (xml) =>
        xml.replace(/<(\w+:)?worksheetSource\b[^>]*>/, (tag) =>
          tag.includes(` sheet="${escapeXml(sheet.name)}"`) ? movedPlaces(insertion, tag) : tag,
        ),
      );
}
