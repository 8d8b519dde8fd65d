import type { Bytes } from '../../agent/ports/files.ts';
import { printPicture, readGraphics, shapeLines } from '../drawing/read.ts';
import type { ReadOptions } from '../format.ts';
import { labelled, printBlocks, printRow, printRule } from '../markdown/print.ts';
import { relatedParts } from '../package/relationships.ts';
import { attribute, child, find, innerXml, textOf } from '../package/xml.ts';
import { columnName, LAST_COLUMN, printRectangle, type Rectangle } from './address.ts';
import { isFilled } from './cells.ts';
import { richText } from './scan.ts';
import { showCell } from './show.ts';
import { type LoadedSheet, mergesOf, partOf, type SheetEntry, Workbook } from './workbook.ts';

/** The columns that hold anything, in order. Read leaves the others out, as it does empty rows. */
export function filledColumns({ rows }: LoadedSheet, { left = 1, right = LAST_COLUMN } = {}): number[] {
  const filled = new Set<number>();
  rows.forEach((cells) => {
    for (let column = left; column <= Math.min(right, cells.length); column++)
      if (isFilled(cells[column])) filled.add(column);
  });
  return [...filled].sort((a, b) => a - b);
}

function printGrid({ styles, date1904 }: Workbook, sheet: LoadedSheet, area: Rectangle | undefined): string {
  const columns = filledColumns(sheet, area);
  const lines = [printRow(['', ...columns.map(columnName)]), printRule(columns.length + 1)];
  sheet.rows.forEach((cells, row) => {
    if (area && (row < area.top || row > area.bottom)) return;
    const texts = [String(row)];
    let filled = false;
    for (const column of columns) {
      const cell = cells[column];
      filled ||= isFilled(cell);
      texts.push(cell ? showCell(cell, styles.formatOf(cell.style), date1904) : '');
    }
    if (filled) lines.push(printRow(texts));
  });
  return lines.length > 2 ? lines.join('\n') : '';
}

/** What a sheet holds besides cells: comments, text boxes, charts, pictures, and what it prints in its margins. */
async function printExtras({ archive }: Workbook, sheet: LoadedSheet): Promise<string[]> {
  const blocks: string[] = [];
  for (const { root } of await relatedParts(archive, partOf(sheet), 'comments'))
    for (const comment of find(root, 'comment'))
      blocks.push(labelled(`Comment on ${attribute(comment, 'ref')}`, [richText(innerXml(comment))]));
  for (const drawing of await relatedParts(archive, partOf(sheet), 'drawing')) {
    blocks.push(...find(drawing.root, 'txBody').map((box) => labelled('Text box', shapeLines(box))));
    blocks.push(...find(drawing.root, 'pic').map((picture) => printPicture(find(picture, 'cNvPr')[0])));
    blocks.push(...(await readGraphics(archive, drawing)).values());
  }
  for (const margin of child(sheet.root, 'headerFooter')?.children ?? []) {
    const words = textOf(margin).replace(/&&|&"[^"]*"|&K\w{6}|&\d+|&[A-Z]/g, (code) => (code === '&&' ? '&' : ' '));
    if (/\p{L}/u.test(words))
      blocks.push(labelled(margin.name.endsWith('Header') ? 'Header' : 'Footer', [words.replace(/ +/g, ' ').trim()]));
  }
  return blocks;
}

/** The sheets, with a value for each formula that a script saved without one. */
export async function loadWithValues(
  workbook: Workbook,
  entries: SheetEntry[],
  area?: Rectangle,
): Promise<LoadedSheet[]> {
  const sheets: LoadedSheet[] = [];
  for (const entry of entries) sheets.push(await workbook.load(entry, area));
  const lacksValue = ({ rows }: LoadedSheet) =>
    rows.some((cells) => cells.some((cell) => cell?.value === null && cell.formula));
  if (!sheets.some(lacksValue)) return sheets;
  const { calculate } = await import('./formula/calculator.ts');
  const book = await workbook.loadAll();
  for (const [cell, { value }] of calculate(book, (cell) => cell.value === null)) cell.value = value;
  return book.sheets.filter(({ name }) => entries.some((entry) => entry.name === name));
}

export async function read(bytes: Bytes, { range }: ReadOptions): Promise<string> {
  const workbook = await Workbook.open(bytes);
  const { entry, area } = range ? workbook.locate(range) : {};
  const entries = entry ? [entry] : area ? workbook.entries.slice(0, 1) : workbook.entries;
  // Read shows the start of a long workbook, so the start names every sheet.
  const blocks =
    workbook.entries.length > 1 ? [labelled('Sheets', [workbook.entries.map(({ name }) => name).join(', ')])] : [];
  for (const sheet of await loadWithValues(workbook, entries, area)) {
    const merges = mergesOf(sheet).filter(({ top, bottom }) => !area || (bottom >= area.top && top <= area.bottom));
    blocks.push(`# ${sheet.name}`, sheet.hidden ? '[Hidden]' : '', printGrid(workbook, sheet, area));
    blocks.push(
      labelled('Merged', [merges.map(printRectangle).join(', ')]),
      ...(area ? [] : await printExtras(workbook, sheet)),
    );
  }
  const names = range ? [] : workbook.names.filter(({ name }) => !name.startsWith('_xl'));
  return printBlocks([
    ...blocks,
    labelled(
      'Names',
      names.map(({ name, formula }) => `- ${name}: \`=${formula}\``),
    ),
  ]);
}
