import Papa from 'papaparse';
import { decodeText } from '../../agent/decoding.ts';
import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { refusal } from '../refusal.ts';
import type { SheetPlan } from '../xlsx/build.ts';
import { isDateFormat, showValue } from '../xlsx/show.ts';
import { type Grid, squared } from './grid.ts';

const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE = { characters: 100_000, rows: 100 };

/** The separator that gives the most rows of one width. A title above the table would mislead a guess from the top. */
function separatorOf(text: string): string {
  const cellsBy = (delimiter: string) => {
    const widths = Papa.parse<string[]>(text.slice(0, SAMPLE.characters), { delimiter, preview: SAMPLE.rows }).data;
    const alike = new Map<number, number>();
    for (const { length } of widths) if (length > 1) alike.set(length, (alike.get(length) ?? 0) + 1);
    return Math.max(0, ...[...alike].map(([width, rows]) => rows * 1000 + width));
  };
  const scores = SEPARATORS.map(cellsBy);
  return Math.max(...scores) > 0 ? (SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',') : ',';
}

/** Every field as text. Excel's `sep=` line is blanked, so that rows keep their numbers. */
export function delimitedRows(content: string): { rows: string[][]; delimiter: string; brokenRow?: number } {
  const [line = '', named] = /^"?sep=(.)"?(?=[\r\n])/i.exec(content) ?? [];
  const text = content.slice(line.length).replace(/\r\n?/g, '\n');
  const delimiter = named ?? separatorOf(text);
  const tight = text.includes(`${delimiter} "`) ? withoutGaps(text, delimiter) : text;
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n' });
  const open = errors.find(({ type }) => type === 'Quotes');
  return { rows: data, delimiter, brokenRow: open && (open.row ?? 0) + 1 };
}

/** People type a space before a quoted field, which would make its quotes part of the text. */
function withoutGaps(text: string, delimiter: string): string {
  const gap = `[\\${delimiter === '\t' ? 't' : delimiter}]`;
  return text.replace(new RegExp(`(?<=^|${gap}) *("[^"]*(?:""[^"]*)*")(?=${gap}|$)`, 'gm'), '$1');
}

export function delimitedGrid(bytes: Bytes): Grid {
  const text = decodeText(bytes, 'cp949');
  if (!text) throw refusal(bytes, 'it is not text. Check its extension.');
  const { rows, delimiter, brokenRow } = delimitedRows(text);
  if (brokenRow)
    throw new Failure('failed', `a quotation mark in row ${brokenRow} is not closed, or has text after it.`);
  while (rows.at(-1)?.every((field) => !field)) rows.pop();
  if (rows.length * rows.reduce((most, row) => Math.max(most, row.length), 0) > LIMITS.workbookCells)
    throw new Failure('failed', `it is too large: it has over ${LIMITS.workbookCells} cells.`);
  const holds = (pattern: RegExp) => rows.some((row) => row.some((field) => pattern.test(field)));
  const decimalComma = delimiter === ';' && holds(/^-?\d[\d.\s]*,\d\d?$/) && !holds(/^-?\d[\d,]*(\.\d\d?|,\d{3})$/);
  // Exports write ="007" to keep Excel from dropping the zeros.
  const plain = rows.map((row) => row.map((field) => (field[0] === '=' ? field.replace(/^="(.*)"$/, '$1') : field)));
  return { name: 'Sheet1', rows: squared(plain), merges: [], decimalComma };
}

/** Whether Excel would compute this field on opening the file. A number, and a dash that stands for none, are safe. */
export const runsAsFormula = (field: string): boolean =>
  /^\s*(=\s*\S|@[\w.]+\(|[-+](?![-+\s]*$))/.test(field) && !/^\s*[-+][₩$]?[\d,]*\.?\d+(e[-+]?\d+)?%?\s*$/i.test(field);

/** UTF-8 with its mark, which Korean Excel needs. Text that would run as a formula is led by an apostrophe. */
export function delimitedFile([sheet, ...others]: SheetPlan[], delimiter: string): Bytes {
  if (others.length > 0) throw new Failure('bad-arguments', 'it holds one sheet. Write an xlsx, or a file for each.');
  const rows = (sheet?.rows ?? []).map((entries) =>
    entries.map((entry) => {
      const { value = null, formula, format = 'General' } = entry ?? {};
      if (formula) return `=${formula}`;
      if (typeof value === 'string') return runsAsFormula(value) ? `'${value}` : value;
      return showValue(value, isDateFormat(format) ? format : 'General', false);
    }),
  );
  return new TextEncoder().encode(`\uFEFF${Papa.unparse(rows, { delimiter })}\r\n`);
}
