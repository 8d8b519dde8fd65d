import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { ReadFile } from '../format.ts';
import { bylines, parseMarkdown } from '../markdown/parse.ts';
import { plainText } from '../markdown/print.ts';
import type { Table } from '../markdown/table.ts';
import { columnNumber, LAST_ROW, parseRectangle } from './address.ts';
import { buildWorkbook, type SheetPlan } from './build.ts';
import { parseEntry } from './entry.ts';

/** A table in the form that Read shows, with column letters and row numbers, goes back to those very cells. */
function entriesOf({ rows }: Table): SheetPlan['rows'] {
  const [[corner, ...letters] = [], ...body] = rows;
  const isRowNumber = (text = '') => /^[1-9]\d*$/.test(text) && Number(text) <= LAST_ROW;
  const isGrid =
    corner === '' &&
    body.length > 0 &&
    letters.every((each) => /^[A-Z]{1,3}$/.test(each)) &&
    body.every(([first]) => isRowNumber(first));
  const columns = letters.map(columnNumber);
  if (!isGrid || columns.some((column, at) => column <= (columns[at - 1] ?? 0)) || (columns[0] ?? 0) > 26)
    return rows.map((row) => row.map(parseEntry));
  const entries: SheetPlan['rows'] = [];
  for (const [number, ...texts] of body) {
    const row: SheetPlan['rows'][number] = [];
    for (const [at, column] of columns.entries()) row[column - 1] = parseEntry(texts[at] ?? '');
    entries[Number(number) - 1] = row;
  }
  return entries;
}

function addNote(plan: Required<SheetPlan>, text: string): void {
  if (text === '[Hidden]') plan.hidden = true;
  else if (text.startsWith('[Merged] '))
    plan.merges.push(...text.split(/,? /).flatMap((each) => parseRectangle(each) ?? []));
  else if (!text.startsWith('[Sheets] ')) plan.notes.push(...text.split('\n'));
}

/** A table is a sheet, which starts at A1. So that no address moves, other text goes under the table. */
export async function plansIn(markdown: string, readFile: ReadFile): Promise<SheetPlan[]> {
  const { about, blocks } = await parseMarkdown(markdown, readFile);
  if (about.template)
    throw new Failure('bad-arguments', 'a workbook takes no template. Copy the file with Bash, then Edit its cells.');
  if (!blocks.some(({ type }) => type === 'table'))
    throw new Failure(
      'bad-arguments',
      'a workbook needs a Markdown table: a header row, a |---| row, then the rows. A heading above it names the sheet.',
    );

  const plans: Required<SheetPlan>[] = [];
  const begin = (name: string): Required<SheetPlan> => ({
    name,
    rows: [],
    notes: [],
    figures: [],
    merges: [],
    hidden: false,
  });
  let plan = begin('');
  plans.push(plan);
  for (const text of [about.title ?? [], bylines(about)].flat()) addNote(plan, text);
  for (const block of blocks) {
    const table = block.type === 'table' ? block.table : block.type === 'chart' ? block.chart.table : undefined;
    const plotsSheetAbove =
      block.type === 'chart' && blocks.find((each) => each.type === 'table' && each.table === table);
    if (plotsSheetAbove) plans.findLast(({ rows }) => rows.length > 0)?.figures.push(block);
    else if (table || block.type === 'heading') {
      const name = block.type === 'heading' ? plainText(block.spans) : plan.name;
      if (plan.rows.length > 0 || (!table && plans.length > 1 && plan.notes.length > 0)) {
        plan = begin(name);
        plans.push(plan);
      } else if (!table && plan.name) addNote(plan, plan.name);
      plan.name = name;
      if (table) plan.rows = entriesOf(table);
      if (block.type === 'chart') plan.figures.push(block);
    } else if (block.type === 'image') plan.figures.push(block);
    else if ('spans' in block)
      addNote(
        plan,
        (block.type === 'item' ? `${block.number ? `${block.number}.` : '•'} ` : '') + plainText(block.spans),
      );
  }
  // A heading over nothing but a chart names no sheet.
  return plans.filter(({ rows, notes, figures }) => rows.length + notes.length + figures.length > 0);
}

export const write = async (markdown: string, readFile: ReadFile): Promise<Bytes> =>
  buildWorkbook(await plansIn(markdown, readFile));
