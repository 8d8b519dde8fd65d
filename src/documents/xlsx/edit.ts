import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { DocumentEdit, Edited, ReadFile } from '../format.ts';
import { PackageBuilder } from '../package/builder.ts';
import { relatedParts, targetOfType } from '../package/relationships.ts';
import { attribute, child } from '../package/xml.ts';
import { addSheets } from './add-sheets.ts';
import { addressOf, contains, printRectangle } from './address.ts';
import { Assigner, type Assignment, isTotalRow, lastFilledRow } from './assignments.ts';
import { computeForSaving } from './cell-xml.ts';
import { type Book, type Cell, cellsOf, putCell, type Sheet } from './cells.ts';
import { needsQuote, storedIn } from './entry.ts';
import { filledBy, unreproduced } from './formula/calculator.ts';
import { withDependents } from './formula/dependents.ts';
import { shifted } from './formula/tokens.ts';
import { continuesSeries, type Insertion, insertRows, movedRow } from './insert-rows.ts';
import { type Patch, patchSheet } from './patch.ts';
import { allowDynamicArrays, askingExcelToCompute } from './settings.ts';
import { isDateFormat, showValue } from './show.ts';
import { type LoadedSheet, mergesOf, partOf, Workbook } from './workbook.ts';

const MOST_LISTED = 8;

/** Refuses the edits that Excel refuses, or that would make it repair the file. */
function checkPlaces(book: Book, sheet: LoadedSheet, assignments: Assignment[]): void {
  const merges = mergesOf(sheet);
  const arrays = cellsOf(sheet).flatMap((cell) => (cell.array && filledBy(sheet, cell).length > 0 ? cell.array : []));
  const headers = book.tables.filter((table) => table.sheet === sheet.name && table.headerRows > 0);
  for (const { row, column, entry } of assignments) {
    const refuse = (why: string) => new Failure('bad-arguments', `${sheet.name}!${addressOf({ row, column })} ${why}.`);
    const merge = merges.find((each) => contains(each, row, column) && (row > each.top || column > each.left));
    if (merge && (entry.value !== null || entry.formula))
      throw refuse(`is covered by the merged cell ${printRectangle(merge)}. Edit its first cell`);
    if (arrays.some((each) => contains(each, row, column)))
      throw refuse('is part of an array formula, which only Excel can change');
    if (headers.some((table) => contains({ ...table, bottom: table.top }, row, column)))
      throw refuse('names a column of an Excel table, which formulas refer to. Rename it in Excel');
  }
}

/** The style that the sheet gives a column's cells before they hold anything. */
function columnStyle({ root }: LoadedSheet, column: number): number {
  const setting = child(root, 'cols')?.children.find(
    (each) => Number(attribute(each, 'min')) <= column && column <= Number(attribute(each, 'max')),
  );
  return Number(attribute(setting, 'style') ?? 0);
}

/** A cell keeps its look, and one in an appended row takes that of the cell above. */
function assign({ styles, date1904 }: Workbook, { sheet, row, column, entry }: Assignment, lastRow: number): Cell {
  const base =
    sheet.rows[row]?.[column]?.style ??
    (row > lastRow && lastRow > 1 ? sheet.rows[lastRow]?.[column]?.style : undefined) ??
    columnStyle(sheet, column);
  const own = styles.formatOf(base);
  const isDate = entry.format !== undefined && isDateFormat(entry.format);
  const fits =
    !entry.format ||
    (own !== 'General' && isDate === isDateFormat(own) && entry.format.includes('%') === own.includes('%'));
  const asText = own === '@' && !entry.formula && entry.value !== null;
  const value = asText ? showValue(entry.value, entry.format ?? 'General', false) : storedIn(entry, date1904).value;
  const quoted = needsQuote(entry) && /^[=+@-]/.test(String(value));
  const cell = {
    row,
    column,
    value,
    formula: entry.formula,
    style: styles.derive(base, fits || asText ? own : entry.format, quoted),
  };
  putCell(sheet, cell);
  return cell;
}

/** An Excel table that ended on the last row takes in the rows that were appended, as it does when they are typed. */
async function extendTables({ archive }: Workbook, book: Book, sheet: LoadedSheet, lastRow: number): Promise<void> {
  const bottom = lastFilledRow(sheet);
  for (const table of book.tables) {
    if (table.sheet !== sheet.name || table.bottom !== lastRow || table.totalRows > 0 || bottom <= lastRow) continue;
    const old = printRectangle(table);
    table.bottom = bottom;
    for (const { name, root } of await relatedParts(archive, partOf(sheet), 'table'))
      if (attribute(root, 'ref') === old)
        archive.put(name, root.source.replaceAll(`ref="${old}"`, `ref="${printRectangle(table)}"`));
  }
}

function listed(label: string, places: string[]): string {
  const more = places.length > MOST_LISTED ? ` and ${places.length - MOST_LISTED} more` : '';
  return places.length > 0 ? `${label} ${places.slice(0, MOST_LISTED).join(', ')}${more}.` : '';
}

/** A workbook with the cells that are to be set in it. */
interface Work {
  workbook: Workbook;
  book: Omit<Book, 'sheets'> & { sheets: LoadedSheet[] };
  assignments: Assignment[];
  /** Formulas whose saved value the calculator did not reproduce before the edit. */
  doubted: Set<Cell>;
  insertion?: Insertion;
}

/** New rows take the formulas that their model row fills down, and the row under them goes on from them. */
function filledDown(
  { sheet: before, at, count, model }: Insertion,
  sheet: LoadedSheet,
  given: Assignment[],
): Assignment[] {
  const isSet = new Set(
    given.flatMap(({ row, column, entry }) => (entry.value !== null || entry.formula ? `${row} ${column}` : [])),
  );
  const beside = model < at ? model : model + count;
  if (isTotalRow(before, model)) return [];
  return (sheet.rows[beside] ?? []).flatMap((cell) => {
    if (!cell?.formula || cell.array) return [];
    const { column } = cell;
    const isWithin = model < at && continuesSeries(before, at, column);
    // The first row of a running balance has a formula of its own.
    const opensSeries = model < at && !isWithin && continuesSeries(before, at + 1, column);
    const from = opensSeries ? at + count + 1 : beside;
    const formula = sheet.rows[from]?.[column]?.formula ?? '';
    return Array.from({ length: count + Number(isWithin || opensSeries) }, (_, down) => at + down)
      .filter((row) => !isSet.has(`${row} ${column}`))
      .map((row) => ({ sheet, row, column, entry: { value: null, formula: shifted(formula, row - from, 0) } }));
  });
}

function toldOf({ sheet, at, count }: Insertion, stale: Set<Cell>): string {
  const under = isTotalRow(sheet, at + count) ? (sheet.rows[at + count] ?? []) : [];
  const blind = under.flatMap((cell) =>
    cell && (cell.formula || typeof cell.value === 'number') && !stale.has(cell) ? addressOf(cell) : [],
  );
  return `Inserted ${count} at row ${at}, and moved the rest down. ${listed('The new rows are not counted by the total in', blind)}`.trim();
}

/** The same work, in the workbook as it is once the rows have been inserted. */
async function withRoom(work: Work, insertion: Insertion): Promise<Work> {
  await insertRows(work.workbook, work.book.sheets, insertion);
  const workbook = await Workbook.from(work.workbook.archive);
  const book = await workbook.loadAll({ blanks: true });
  const sheet = book.sheets[work.book.sheets.indexOf(insertion.sheet)] as LoadedSheet;
  const doubted = work.book.sheets.flatMap((old, at) =>
    cellsOf(old).flatMap((cell) => {
      const row = old === insertion.sheet ? movedRow(insertion, cell.row) : cell.row;
      return (work.doubted.has(cell) && book.sheets[at]?.rows[row]?.[cell.column]) || [];
    }),
  );
  const given = work.assignments.map((each) => ({ ...each, sheet }));
  const filled = filledDown(insertion, sheet, given);
  const taken = new Set(filled.map(addressOf));
  const assignments = [...given.filter((each) => !taken.has(addressOf(each))), ...filled];
  return { workbook, book, assignments, doubted: new Set(doubted), insertion: { ...insertion, sheet } };
}

/** What inserted rows can change without being referred to by a changed cell: their own blanks, and counts of rows. */
function displaced({ book, insertion }: Work): [Sheet, Cell][] {
  if (!insertion) return [];
  const isNew = ({ row }: Cell) => row >= insertion.at && row < insertion.at + insertion.count;
  return book.sheets.flatMap((sheet) =>
    cellsOf(sheet)
      .filter((cell) => (sheet === insertion.sheet && isNew(cell)) || /\bROWS?\(/i.test(cell.formula ?? ''))
      .map((cell): [Sheet, Cell] => [sheet, cell]),
  );
}

export async function edit(bytes: Bytes, change: DocumentEdit, readFile: ReadFile): Promise<Edited> {
  const workbook = await Workbook.open(bytes);
  if (!change.old_string?.trim() && !change.cell && /^\s*#{1,6} /.test(change.new_string))
    return addSheets(workbook, change.new_string, readFile);
  const book = await workbook.loadAll({ blanks: true });
  const { assignments, insertion } = new Assigner(workbook, book.sheets, change).plan();
  if (assignments.length === 0 && !insertion) throw new Failure('bad-arguments', 'no cell would change.');
  const work = { workbook, book, assignments, doubted: workbook.trustsSaved ? unreproduced(book) : new Set<Cell>() };
  return carryOut(insertion ? await withRoom(work, insertion) : work);
}

async function carryOut(work: Work): Promise<Edited> {
  const { workbook, book, assignments, doubted, insertion } = work;
  const { archive, main, styles } = workbook;
  const losesFormula = assignments.some(
    ({ sheet, row, column, entry }) => sheet.rows[row]?.[column]?.formula && !entry.formula,
  );

  const assigned: [Sheet, Cell][] = [];
  const patches = new Map<Sheet, Map<Cell, Patch>>(book.sheets.map((sheet) => [sheet, new Map()]));
  for (const sheet of book.sheets) {
    const own = assignments.filter((each) => each.sheet === sheet);
    const lastRow = lastFilledRow(sheet);
    if (own.length > 0) checkPlaces(book, sheet, own);
    for (const assignment of own) assigned.push([sheet, assign(workbook, assignment, lastRow)]);
    await extendTables(workbook, book, sheet, lastRow);
  }
  for (const [sheet, cell] of assigned) patches.get(sheet)?.set(cell, 'whole');
  const [stale, fresh] = [
    withDependents(book, [...assigned, ...displaced(work)]),
    new Set(assigned.map(([, cell]) => cell)),
  ];
  const outcomes = computeForSaving(
    book,
    (cell) => stale.has(cell) || cell.value === null,
    (cell) => fresh.has(cell),
    doubted,
  );

  const told = { recalculated: [] as string[], left: [] as string[] };
  for (const [cell, { sheet, value }] of outcomes) {
    if (!stale.has(cell) || (value !== null && value === cell.value)) continue;
    const place = `${sheet.name}!${addressOf(cell)}`;
    if (value === null) told.left.push(place);
    else told.recalculated.push(`${place} → ${showValue(value, styles.formatOf(cell.style), workbook.date1904)}`);
    for (const each of [cell, ...filledBy(sheet, cell)]) {
      each.value = each === cell ? value : null;
      if (!fresh.has(each)) patches.get(sheet)?.set(each, 'value');
    }
  }

  const builder = new PackageBuilder(archive);
  const dynamic = assigned.some(([, cell]) => cell.array) && (await allowDynamicArrays(builder, workbook));
  for (const sheet of book.sheets) {
    const own = patches.get(sheet);
    if (own?.size) archive.put(sheet.part, patchSheet(await archive.text(sheet.part), sheet, own, dynamic));
  }
  const [stylesPart, stylesXml] = [targetOfType(main.relationships, 'styles'), styles.save()];
  if (stylesPart && stylesXml) archive.put(stylesPart, stylesXml);
  if (told.left.length > 0) archive.splice(main.name, main.root, [askingExcelToCompute(main.root)]);
  // Excel calls a file damaged if its order of calculation lists a cell with no formula. It rebuilds a missing one.
  const chain = targetOfType(main.relationships, 'calcChain');
  if ((losesFormula || insertion) && chain) {
    archive.remove(chain);
    await builder.unrelate(main.name, 'calcChain');
  }

  const summary = [
    insertion && toldOf(insertion, stale),
    listed(
      'Set',
      assigned.map(([sheet, cell]) => `${sheet.name}!${addressOf(cell)}`),
    ),
    assigned.some(([, { value, formula }]) => !formula && /^=./.test(String(value)))
      ? 'Text that starts with = stays text: a formula goes in backticks.'
      : '',
    listed('Computed', told.recalculated),
    listed('Left for Excel to compute:', told.left),
  ];
  return { bytes: await builder.save(), summary: summary.filter(Boolean).join(' ') };
}
