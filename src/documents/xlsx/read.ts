import type { Bytes } from '../../agent/ports/files.ts';
import { printPicture, readGraphics, shapeLines } from '../drawing/read.ts';
import type { ReadOptions } from '../format.ts';
import { labelled, printBlocks } from '../markdown/print.ts';
import { relatedParts } from '../package/relationships.ts';
import { attribute, child, find, innerXml, textOf } from '../package/xml.ts';
import { printRectangle, type Rectangle } from './address.ts';
import { GridPrinter } from './grid.ts';
import { richText } from './scan.ts';
import { type LoadedSheet, mergesOf, partOf, type SheetEntry, Workbook } from './workbook.ts';

async function printSheet(
  workbook: Workbook,
  entry: SheetEntry,
  area: Rectangle | undefined,
  computed: () => Promise<LoadedSheet[]>,
) {
  let printer = new GridPrinter(workbook, area);
  const sheet = await workbook.load(entry, { ...area, onRow: printer.add });
  if (printer.lacksValues) {
    printer = new GridPrinter(workbook, area);
    (await computed())
      .find(({ name }) => name === entry.name)
      ?.rows.forEach((cells, row) => {
        printer.add(row, cells);
      });
  }
  return { sheet, grid: printer.print() };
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
export async function loadWithValues(workbook: Workbook): Promise<LoadedSheet[]> {
  const [book, { calculate }] = await Promise.all([workbook.loadAll(), import('./formula/calculator.ts')]);
  for (const [cell, { value }] of calculate(book, (cell) => cell.value === null)) cell.value = value;
  return book.sheets;
}

export async function read(bytes: Bytes, { range }: ReadOptions): Promise<string> {
  const workbook = await Workbook.open(bytes);
  const { entry, area } = range ? workbook.locate(range) : {};
  const entries = entry ? [entry] : area ? workbook.entries.slice(0, 1) : workbook.entries;
  // Read shows the start of a long workbook, so the start names every sheet.
  const blocks =
    workbook.entries.length > 1 ? [labelled('Sheets', [workbook.entries.map(({ name }) => name).join(', ')])] : [];
  let computing: Promise<LoadedSheet[]> | undefined;
  for (const each of entries) {
    const { sheet, grid } = await printSheet(workbook, each, area, () => (computing ??= loadWithValues(workbook)));
    const merges = mergesOf(sheet).filter(({ top, bottom }) => !area || (bottom >= area.top && top <= area.bottom));
    blocks.push(`# ${sheet.name}`, sheet.hidden ? '[Hidden]' : '', grid);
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
