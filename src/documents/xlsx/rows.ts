import { dateToSerial } from 'numfmt';
import { z } from 'zod';
import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { buildWorkbook, type SheetPlan } from './build.ts';
import { checkedFormat, DATE_FORMAT, type Entry, formulaEntry, textEntry } from './entry.ts';

const Plain = z.union([z.string(), z.number(), z.boolean(), z.date()]).nullish();

const Described = z.union([
  z.strictObject({ formula: z.string(), format: z.string().optional() }),
  z.strictObject({ value: Plain, format: z.string().optional() }),
]);
const ScriptSheets = z.array(z.object({ name: z.string().default(''), rows: z.array(z.array(z.unknown())) })).min(1);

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

/** A script's sheets, checked. */
export function plansOf(sheets: unknown): SheetPlan[] {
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
  return given.data.map(({ name, rows }) => ({
    name,
    rows: rows.map((row, at) =>
      row.map((cell, column) => checked(cell, () => `row ${at + 1}, column ${column + 1} of ${name || 'the sheet'}`)),
    ),
  }));
}

export const writeSheets = async (sheets: unknown): Promise<Bytes> => buildWorkbook(plansOf(sheets));
