import { format as applyFormat } from 'numfmt';
import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { emsOf } from '../look.ts';
import { isTotalLabel } from '../markdown/table.ts';
import { NAMESPACES, PackageBuilder, xmlns } from '../package/builder.ts';
import { parseXml } from '../package/xml.ts';
import { LAST_COLUMN, LAST_ROW, printRectangle, quoteSheet, type Rectangle, sameName } from './address.ts';
import { addDynamicArrays, cellXml, computeForSaving, escapeText, sheetType } from './cell-xml.ts';
import { type Book, type Cell, cellsOf, putCell, type Sheet } from './cells.ts';
import { addDrawing, type Figure } from './drawing.ts';
import { type Entry, needsQuote, storedIn } from './entry.ts';
import { guessFormat } from './guess-format.ts';
import { BASE_STYLES, STYLE } from './house-styles.ts';
import { showValue } from './show.ts';
import { CellStyles } from './styles.ts';

/** A sheet to be: a table whose first row is its header, with notes and figures under it. */
export interface SheetPlan {
  name: string;
  /** From 0, and sparse where a grid from Read leaves rows or columns out. */
  rows: (Entry | undefined)[][];
  notes?: string[];
  figures?: Figure[];
  merges?: Rectangle[];
  hidden?: boolean;
}

/** The workbook that new sheets go into. */
interface Destination {
  /** The name of its main part. */
  main: string;
  book: Book;
  styles: CellStyles;
  /** The place among its styles of each `STYLE`. */
  ids: number[];
  firstId: number;
  /** Returns whether arrays may be marked as spilling. */
  allowArrays(): Promise<boolean>;
}

const LONGEST_NAME = 31;
/** In Excel's unit, the width of a digit. */
const [NARROWEST, WIDEST, DIGITS_PER_EM] = [9, 60, 1.85];
const SHORTEST_LIST = 15;
const ROWS_MEASURED = 2000;

function sheetName(wanted: string, taken: string[]): string {
  const base =
    wanted.replace(/[\\/?*[\]:\s\p{Cc}]+/gu, ' ').replace(/^[' ]+|[' ]+$/g, '') || `Sheet${taken.length + 1}`;
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? ` (${copy})` : '';
    const name = base.slice(0, LONGEST_NAME - suffix.length).replace(/[' \uD800-\uDBFF]+$/, '') + suffix;
    // Excel keeps the name History for itself.
    if (![...taken, 'History'].some((each) => sameName(each, name))) return name;
  }
}

const widthOf = (text: string): number => Math.max(...text.split('\n').map(emsOf)) * DIGITS_PER_EM + 4;

const wraps = (text: string): boolean => text.includes('\n') || (text.length > 25 && widthOf(text) > WIDEST);

function bodyStyle({ value, bold }: Entry, total: boolean): number {
  if (typeof value !== 'string') return total ? STYLE.total : bold ? STYLE.bold : STYLE.body;
  if (wraps(value)) return STYLE.wrapped;
  return total ? STYLE.totalText : bold ? STYLE.boldText : STYLE.text;
}

/** Excel repairs a sheet whose merged cells overlap. */
function checkMerges(merges: Rectangle[]): void {
  let open: Rectangle[] = [];
  for (const merge of merges.toSorted((a, b) => a.top - b.top)) {
    open = open.filter(({ bottom }) => bottom >= merge.top);
    const other = open.find(({ left, right }) => left <= merge.right && right >= merge.left);
    if (other)
      throw new Failure(
        'bad-arguments',
        `the merged cells ${printRectangle(other)} and ${printRectangle(merge)} overlap.`,
      );
    open.push(merge);
  }
}

function makeSheet(name: string, plan: SheetPlan, { styles, ids, book }: Destination): Sheet {
  const sheet: Sheet = { name, rows: [] };
  const width = plan.rows.reduce((most, row) => Math.max(most, row.length), 0);
  if (plan.rows.length > LAST_ROW || width > LAST_COLUMN)
    throw new Failure(
      'bad-arguments',
      `a sheet holds at most ${LAST_ROW} rows and ${LAST_COLUMN} columns, and ${name} has more.`,
    );
  checkMerges(plan.merges ?? []);
  // 950 under 1,200 takes the same format, so that the column lines up.
  const grouping = Array.from(
    { length: width },
    (_, at) => plan.rows.find((row) => row?.[at]?.format?.startsWith('#,##0'))?.[at]?.format,
  );
  plan.rows.forEach((entries, index) => {
    const total = index > 0 && isTotalLabel(String(entries[0]?.value));
    for (let at = 0; at < width; at++) {
      const entry = entries[at] ?? { value: null };
      const { value, formula } = storedIn(entry, book.date1904);
      const base = index === 0 ? STYLE.header : bodyStyle(entry, total);
      const format = entry.format ?? (index > 0 && Number.isInteger(value) ? grouping[at] : undefined);
      putCell(sheet, {
        row: index + 1,
        column: at + 1,
        value,
        formula,
        style: styles.derive(ids[base] ?? 0, format, needsQuote(entry)),
      });
    }
  });
  const firstNote = plan.rows.length > 0 ? plan.rows.length + 2 : 1;
  for (const [at, value] of (plan.notes ?? []).entries())
    putCell(sheet, { row: firstNote + at, column: 1, value, style: ids[STYLE.plain] ?? 0 });
  return sheet;
}

function columnWidths({ rows }: Sheet, tableRows: number, styles: CellStyles): number[] {
  const widths: number[] = [];
  const measured =
    tableRows > ROWS_MEASURED
      ? rows.slice(0, ROWS_MEASURED).concat([rows[tableRows] ?? []])
      : rows.slice(0, tableRows + 1);
  for (const { value, style, column } of measured.flat() as Cell[]) {
    const text =
      typeof value === 'number'
        ? applyFormat(styles.formatOf(style), value, { throws: false })
        : showValue(value, 'General', false);
    widths[column - 1] = Math.min(WIDEST, Math.max(widths[column - 1] ?? NARROWEST, Math.ceil(widthOf(text))));
  }
  return widths;
}

/** A long table gets filter buttons, unless sorting by them would move a total or meet a merged cell. */
const isList = ({ rows, merges = [] }: SheetPlan): boolean =>
  rows.length > SHORTEST_LIST && merges.length === 0 && !rows.some((row) => isTotalLabel(String(row[0]?.value)));

function sheetXml(sheet: Sheet, plan: SheetPlan, widths: number[], drawing: string, dynamic: boolean): string {
  const frozen =
    plan.rows.length > 1 ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : '';
  const columns = widths
    .map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`)
    .join('');
  const rows = sheet.rows.flatMap((cells, row) => {
    const grows = cells.some((cell) => typeof cell?.value === 'string' && wraps(cell.value));
    const height = grows ? '' : ` ht="${row === 1 ? 24 : 18}" customHeight="1"`;
    return `<row r="${row}"${height}>${cells.map((cell) => (cell ? cellXml(cell, dynamic) : '')).join('')}</row>`;
  });
  const merges = (plan.merges ?? []).map((merge) => `<mergeCell ref="${printRectangle(merge)}"/>`).join('');
  const table = { top: 1, left: 1, bottom: plan.rows.length, right: widths.length };
  const filter = isList(plan) ? `<autoFilter ref="${printRectangle(table)}"/>` : '';
  const landscape = widths.reduce((sum, width) => sum + width, 0) > 100;
  const extent = printRectangle({
    top: 1,
    left: 1,
    bottom: Math.max(sheet.rows.length - 1, 1),
    right: Math.max(widths.length, 1),
  });
  return (
    `<worksheet xmlns="${NAMESPACES.x}" ${xmlns('r')}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="${extent}"/>` +
    `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>${columns && `<cols>${columns}</cols>`}` +
    `<sheetData>${rows.join('')}</sheetData>${filter}${merges && `<mergeCells>${merges}</mergeCells>`}` +
    '<pageMargins left="0.6" right="0.6" top="0.7" bottom="0.7" header="0.3" footer="0.3"/>' +
    `<pageSetup paperSize="9" fitToHeight="0" orientation="${landscape ? 'landscape' : 'portrait'}"/>` +
    `<headerFooter><oddFooter>&amp;C&amp;P / &amp;N</oddFooter></headerFooter>${drawing}</worksheet>`
  );
}

/** Computes the formulas of the `added` sheets. Returns whether any is left for Excel. */
function compute(book: Book, added: Sheet[], styles: CellStyles): boolean {
  const fresh = new Set(added.flatMap((sheet) => cellsOf(sheet).filter(({ formula }) => formula)));
  const outcomes = computeForSaving(
    book,
    (cell) => cell.value === null,
    (cell) => fresh.has(cell),
  );
  const formatOf = ({ style }: Cell) => styles.formatOf(style);
  for (const [cell, { sheet, value }] of outcomes) {
    cell.value = value;
    if (fresh.has(cell) && formatOf(cell) === 'General')
      cell.style = styles.derive(cell.style, guessFormat(book, sheet, cell, formatOf));
  }
  return [...fresh].some(({ value }) => value === null);
}

/** Adds the sheets' parts. Returns their names, and their entries for the workbook's list. */
export async function addSheetParts(builder: PackageBuilder, plans: SheetPlan[], destination: Destination) {
  const { main, book, styles, firstId } = destination;
  const names = book.sheets.map(({ name }) => name);
  const sheets = plans.map((plan) => {
    names.push(sheetName(plan.name, names));
    return makeSheet(names.at(-1) ?? '', plan, destination);
  });
  const leftForExcel = compute({ ...book, sheets: [...book.sheets, ...sheets] }, sheets, styles);
  const dynamic =
    sheets.some((sheet) => cellsOf(sheet).some(({ array }) => array)) && (await destination.allowArrays());
  const entries = sheets.map((sheet, at) => {
    const plan = plans[at] as SheetPlan;
    const part = builder.add(main.replace(/[^/]*$/, 'worksheets/sheet#.xml'), sheetType('worksheet'), '');
    const drawing = addDrawing(builder, part, sheet, plan.figures ?? [], styles);
    const widths = columnWidths(sheet, plan.rows.length, styles);
    builder.add(part, sheetType('worksheet'), sheetXml(sheet, plan, widths, drawing, dynamic));
    const state = plan.hidden && firstId + at > 1 ? ' state="hidden"' : '';
    return `<sheet name="${escapeText(sheet.name)}" sheetId="${firstId + at}"${state} ${xmlns('r')} r:id="${builder.relate(main, 'worksheet', part)}"/>`;
  });
  return { names: sheets.map(({ name }) => name), entries: entries.join(''), leftForExcel };
}

export async function buildWorkbook(plans: SheetPlan[]): Promise<Bytes> {
  const builder = new PackageBuilder();
  const styles = new CellStyles(parseXml(BASE_STYLES, 'styles'));
  const main = 'xl/workbook.xml';
  const { names, entries, leftForExcel } = await addSheetParts(builder, plans, {
    main,
    book: { sheets: [], names: [], tables: [] },
    styles,
    ids: Object.values(STYLE),
    firstId: 1,
    async allowArrays() {
      addDynamicArrays(builder, main);
      return true;
    },
  });
  const printedHeaders = names.map(
    (name, at) =>
      `<definedName name="_xlnm.Print_Titles" localSheetId="${at}">${escapeText(quoteSheet(name))}!$1:$1</definedName>`,
  );
  // A calcId older than its own makes Excel compute every formula again on opening.
  const workbook =
    `<workbook xmlns="${NAMESPACES.x}" ${xmlns('r')}><bookViews><workbookView/></bookViews><sheets>${entries}</sheets>` +
    `<definedNames>${printedHeaders.join('')}</definedNames><calcPr calcId="0"${leftForExcel ? ' fullCalcOnLoad="1"' : ''}/></workbook>`;
  builder.relate('', 'officeDocument', builder.add(main, sheetType('sheet.main'), workbook));
  builder.archive.put('xl/styles.xml', styles.save() ?? BASE_STYLES);
  builder.declare('xl/styles.xml', sheetType('styles'));
  builder.relate(main, 'styles', 'xl/styles.xml');
  return builder.save();
}
