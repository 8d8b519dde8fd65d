import { numberIn } from './amounts.ts';
import { dateIn, isDateHeading, orderOf } from './dates.ts';
import type { Plain } from './grid.ts';

export interface Column {
  /** `code` is digits that are not an amount, such as a postal code or a year. */
  kind: 'text' | 'code' | 'number' | 'percent' | 'date';
  cells: Plain[];
  /** The places of the cells that are not of its kind, which stay as they were written. */
  strays: number[];
  /** The year that was given to dates that had none. */
  assumedYear?: number;
}

const CODE_HEADING = /.번호$|코드|사번|학번|우편|전화|연락처|휴대|핸드폰|계좌|\b(id|code|zip|phone|tel|mobile)\b/i;
const YEAR_HEADING = /[연년]도$|^year$|^(번호|순번|연번|no\.?)$/i;
const PROSE_HEADING = /^(비고|메모|적요|내용|규격|notes?|remarks?)$/i;
const NOTHING = /^[-–—]$/;

/** The cells as `read` takes them, if it takes at least half. A dash stands for an empty cell. */
function converted(cells: Plain[], read: (cell: Plain) => Plain | undefined) {
  const strays: number[] = [];
  let taken = 0;
  const values = cells.map((cell, at) => {
    if (cell === null || (typeof cell === 'string' && NOTHING.test(cell))) return null;
    const value = read(cell);
    if (value === undefined) strays.push(at);
    else taken++;
    return value ?? cell;
  });
  return { cells: values, strays, taken, isMost: taken > 0 && taken >= strays.length };
}

function datesOf(name: string, cells: Plain[], titleYear: number | undefined): Column | undefined {
  const hints = { expected: isDateHeading(name), order: orderOf(cells) };
  const reading = (year?: number) => (cell: Plain) =>
    cell instanceof Date ? cell : dateIn(String(cell), { ...hints, year });
  const whole = converted(cells, reading());
  const years = new Set(whole.cells.flatMap((cell) => (cell instanceof Date ? cell.getUTCFullYear() : [])));
  const year = years.size > 1 ? undefined : ([...years][0] ?? titleYear);
  const best = hints.expected && year && whole.strays.length > 0 ? converted(cells, reading(year)) : whole;
  const looksLikeDates = hints.expected && best.strays.some((at) => /^\d+[-./월] ?\d+[-./일]/.test(String(cells[at])));
  if (!best.isMost && !looksLikeDates) return;
  return {
    kind: 'date',
    cells: best.cells,
    strays: best.strays,
    assumedYear: best.taken > whole.taken ? year : undefined,
  };
}

/** A column is read as a whole: one `06236` keeps all its codes text, and one `31/01/2026` settles all its dates. */
export function typedColumn(
  name: string,
  cells: Plain[],
  { decimalComma, year, percent }: { decimalComma?: boolean; year?: number; percent?: boolean },
): Column {
  if (PROSE_HEADING.test(name)) return { kind: 'text', cells, strays: [] };
  const dates = datesOf(name, cells, year);
  if (dates) return dates;
  const holds = (pattern: RegExp) => cells.some((cell) => typeof cell === 'string' && pattern.test(cell));
  if (CODE_HEADING.test(name) || holds(/^(0\d+|\d{16,})$/)) return { kind: 'code', cells, strays: [] };
  const { isMost, taken, ...numbers } = converted(cells, (cell) =>
    typeof cell === 'string' ? numberIn(cell, decimalComma) : typeof cell === 'number' ? cell : undefined,
  );
  if (!isMost) return { kind: 'text', cells, strays: [] };
  return { kind: percent || holds(/\d ?%$/) ? 'percent' : YEAR_HEADING.test(name) ? 'code' : 'number', ...numbers };
}
