import { dateToSerial } from 'numfmt';
import { z } from 'zod';
import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { buildWorkbook } from './build.ts';
import { type Cell, CellError, isFilled } from './cells.ts';
import { checkedFormat, DATE_FORMAT, type Entry, formulaEntry, textEntry } from './entry.ts';
import { loadWithValues } from './read.ts';
import { isDateFormat, showValue } from './show.ts';
import { Workbook } from './workbook.ts';

const Plain = z.union([z.string(), z.number(), z.boolean(), z.date()]).nullish();

const Described = z.union([
  z.strictObject({ formula: z.string(), format: z.string().optional() }),
  z.strictObject({ value: Plain, format: z.string().optional() }),
]);
const ScriptSheets = z.array(z.object({ name: z.string().default(''), rows: z.array(z.array(z.unknown())) })).min(1);

/** Rows start at A1, and are all as wide. A date is a `Date` whose UTC fields are what the cell shows. */
export interface SheetRows {
  name: string;
  rows: z.infer<typeof Plain>[][];
}

const MS_PER_DAY = 86_400_000;

/** A string is always text, whatever it looks like. */
function entryOf(cell: z.infer<typeof Plain | typeof Described>): Entry {
  // Excel's calendar starts in 1900.
  if (cell instanceof Date && (cell.getUTCFullYear() < 1900 || cell.getUTCFullYear() > 9999))
    return textEntry(cell.toISOString().replace('T00:00:00.000Z', ''));
  if (cell instanceof Date)
    return {
      value: dateToSerial(cell, { ignoreTimezone: true }) ?? null,
      format: DATE_FORMAT + (cell.getTime() % MS_PER_DAY ? ' hh:mm:ss' : ''),
    };
  if (typeof cell === 'string') return textEntry(cell);
  if (typeof cell !== 'object' || cell === null) return { value: cell ?? null };
  const entry = 'formula' in cell ? formulaEntry(cell.formula) : entryOf(cell.value);
  return { ...entry, format: cell.format ? checkedFormat(cell.format) : entry.format };
}

export async function writeSheets(sheets: unknown): Promise<Bytes> {
  const given = ScriptSheets.safeParse(sheets);
  if (!given.success)
    throw new Failure('bad-arguments', 'give the sheets as [{ name, rows: [[cell, …], …] }], with one sheet at least.');
  const checked = (cell: unknown, where: () => string) => {
    // Trying each branch of the union costs more than writing the cell, so the plain kinds pass first.
    if (Number.isFinite(cell) || (cell instanceof Date && cell.getTime() >= 0)) return entryOf(cell as number | Date);
    const { success, data } = (
      typeof cell === 'object' && cell && !(cell instanceof Date) ? Described : Plain
    ).safeParse(cell);
    if (success) return entryOf(data);
    throw new Failure(
      'bad-arguments',
      `${where()} is ${typeof cell === 'object' ? JSON.stringify(cell) : cell}. A cell is text, a finite number, a boolean, a Date, null, { formula } or { value, format }.`,
    );
  };
  return buildWorkbook(
    given.data.map(({ name, rows }) => ({
      name,
      rows: rows.map((row, at) =>
        row.map((cell, column) => checked(cell, () => `row ${at + 1}, column ${column + 1} of ${name || 'the sheet'}`)),
      ),
    })),
  );
}

export async function readSheets(bytes: Bytes): Promise<SheetRows[]> {
  const workbook = await Workbook.open(bytes);
  const plain = ({ value, style }: Cell) => {
    if (value instanceof CellError) return value.code;
    const format = workbook.styles.formatOf(style);
    if (typeof value !== 'number' || format === 'General' || !isDateFormat(format)) return value;
    const shown = showValue(value, format, workbook.date1904);
    return /^\d{4}-/.test(shown) ? new Date(shown.length > 10 ? `${shown.replace(' ', 'T')}Z` : shown) : shown;
  };
  return (await loadWithValues(workbook)).map(({ name, rows }) => {
    const height = Math.max(
      rows.findLastIndex((cells) => cells?.some(isFilled)),
      0,
    );
    const width = rows.reduce((most, cells) => Math.max(most, cells.findLastIndex(isFilled)), 0);
    if (height * width > LIMITS.workbookCells)
      throw new Failure('failed', `it is too large: ${name} spans over ${LIMITS.workbookCells} cells.`);
    const rowAt = (_: unknown, row: number) =>
      Array.from({ length: width }, (_, column) => {
        const cell = rows[row + 1]?.[column + 1];
        return cell ? plain(cell) : null;
      });
    return { name, rows: Array.from({ length: height }, rowAt) };
  });
}
