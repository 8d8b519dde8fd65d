import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { DocumentEdit, Edited } from '../format.ts';
import { PackageBuilder } from '../package/builder.ts';
import { relatedParts, targetOfType } from '../package/relationships.ts';
import { attribute, child, inserting, prefixOf, startTag, withAttribute } from '../package/xml.ts';
import { addressOf, contains, printRectangle } from './address.ts';
import { Assigner, type Assignment, lastFilledRow } from './assignments.ts';
import { addDynamicArrays, computeForSaving } from './cell-xml.ts';
import { type Book, type Cell, cellsOf, DAYS_FROM_1900_TO_1904, putCell, type Sheet } from './cells.ts';
import { needsQuote } from './entry.ts';
import { filledBy, unreproduced } from './formula/calculator.ts';
import { withDependents } from './formula/dependents.ts';
import { type Patch, patchSheet } from './patch.ts';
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
  const dayShift = date1904 && isDate && Number(entry.value) >= 1 ? DAYS_FROM_1900_TO_1904 : 0;
  const value =
    asText || (dayShift && Number(entry.value) < dayShift)
      ? showValue(entry.value, entry.format ?? 'General', false)
      : dayShift
        ? Number(entry.value) - dayShift
        : entry.value;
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

function askExcelToCompute({ archive, main: { name, root } }: Workbook): void {
  const settings = child(root, 'calcPr');
  const before = root.children.findLast((each) =>
    /^(sheets|functionGroups|externalReferences|definedNames)$/.test(each.name),
  );
  const splice = settings
    ? { start: settings.start, end: settings.innerStart, text: withAttribute(startTag(settings), 'fullCalcOnLoad', 1) }
    : inserting(before?.end ?? root.innerEnd, `<${prefixOf(root)}calcPr fullCalcOnLoad="1"/>`);
  archive.splice(name, root, [splice]);
}

/** Returns whether `cm="1"` marks a dynamic array in this workbook. */
async function allowDynamicArrays(builder: PackageBuilder, { archive, main }: Workbook): Promise<boolean> {
  const [metadata] = await relatedParts(archive, main, 'sheetMetadata');
  if (!metadata) addDynamicArrays(builder, main.name);
  return !metadata || attribute(child(metadata.root, 'metadataTypes', 'metadataType'), 'name') === 'XLDAPR';
}

function listed(label: string, places: string[]): string {
  const more = places.length > MOST_LISTED ? ` and ${places.length - MOST_LISTED} more` : '';
  return places.length > 0 ? `${label} ${places.slice(0, MOST_LISTED).join(', ')}${more}.` : '';
}

export async function edit(bytes: Bytes, change: DocumentEdit): Promise<Edited> {
  const workbook = await Workbook.open(bytes);
  const { archive, main, styles } = workbook;
  const book = await workbook.loadAll({ blanks: true });
  const assignments = new Assigner(workbook, book.sheets, change).assignments();
  if (assignments.length === 0) throw new Failure('bad-arguments', 'no cell would change.');
  const losesFormula = assignments.some(
    ({ sheet, row, column, entry }) => sheet.rows[row]?.[column]?.formula && !entry.formula,
  );

  const doubted = workbook.trustsSaved ? unreproduced(book) : undefined;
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
  const [stale, fresh] = [withDependents(book, assigned), new Set(assigned.map(([, cell]) => cell))];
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
  if (told.left.length > 0) askExcelToCompute(workbook);
  // Excel calls a file damaged if its order of calculation lists a cell with no formula. It rebuilds a missing one.
  const chain = targetOfType(main.relationships, 'calcChain');
  if (losesFormula && chain) {
    archive.remove(chain);
    await builder.unrelate(main.name, 'calcChain');
  }

  const summary = [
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
