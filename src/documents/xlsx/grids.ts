import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { Grid, Plain } from '../table/grid.ts';
import { type Cell, CellError, isFilled } from './cells.ts';
import { loadWithValues } from './read.ts';
import { isDateFormat, showValue } from './show.ts';
import { type LoadedSheet, mergesOf, Workbook } from './workbook.ts';

function gridOf({ styles, date1904 }: Workbook, sheet: LoadedSheet): Grid {
  const { name, rows, hidden } = sheet;
  const percents = new Set<number>();
  const plain = ({ value, style, column }: Cell): Plain => {
    if (value instanceof CellError) return value.code;
    const format = styles.formatOf(style);
    if (typeof value !== 'number' || format === 'General') return value;
    if (/0%/.test(format)) percents.add(column - 1);
    // A code such as 00123 may be a number with a format that supplies its zeros.
    if (/^0{2}[\\0-]*$/.test(format)) return showValue(value, format, false);
    if (!isDateFormat(format)) return value;
    const shown = showValue(value, format, date1904);
    return /^\d{4}-/.test(shown) ? new Date(shown.length > 10 ? `${shown.replace(' ', 'T')}Z` : shown) : shown;
  };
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
  return { name, rows: Array.from({ length: height }, rowAt), merges: mergesOf(sheet), hidden, percents };
}

export async function grids(bytes: Bytes): Promise<Grid[]> {
  const workbook = await Workbook.open(bytes);
  return (await loadWithValues(workbook)).map((sheet) => gridOf(workbook, sheet));
}
