import { type Book, type Cell, precise, type Sheet } from './cells.ts';
import { DATE_FORMAT } from './entry.ts';
import { areasIn } from './formula/dependents.ts';
import { withoutPrefixes } from './formula/tokens.ts';
import { isDateFormat } from './show.ts';

const GIVES_DATE = /^(DATE|DATEVALUE|TODAY|EDATE|EOMONTH|WORKDAY)\([^()]*(\([^()]*\)[^()]*)*\)([-+]\d+)?$/;
const GIVES_COUNT = /^(COUNT|RANK|MATCH|ROW|COLUMN|LEN|YEAR|MONTH|DAY|WEEK|HOUR|MINUTE|DATEDIF|NETWORKDAYS)/;
const RATE_HEADER = /율|률|비중|%|rate|ratio|share|growth|margin/i;

/** The formats of the numbers that a formula works on, as Excel too passes them on. */
function sourceFormats(book: Book, sheet: Sheet, cell: Cell, formatOf: (cell: Cell) => string | undefined): string[] {
  const formula = withoutPrefixes(cell.formula ?? '');
  const areas = areasIn(book, formula, { sheet, ...cell }) ?? [];
  // Of a conditional sum or a look-up, only one range holds the amounts.
  const amounts = /^(SUM|AVERAGE|MAX|MIN)IFS\(/.test(formula)
    ? areas.slice(0, 1)
    : /^(\w+IF|XLOOKUP)\(/.test(formula)
      ? areas.slice(-1)
      : areas;
  return amounts.flatMap(({ sheet: { rows }, box }) => {
    const first = [rows[box.top]?.[box.left], rows[box.top + 1]?.[box.left]].slice(0, box.bottom - box.top + 1);
    const number = first.find((each) => typeof each?.value === 'number');
    return number ? (formatOf(number) ?? 'General') : [];
  });
}

/** A fitting number format for a computed cell whose author gave none. */
export function guessFormat(
  book: Book,
  sheet: Sheet,
  cell: Cell,
  formatOf: (cell: Cell) => string | undefined,
): string | undefined {
  const { value, formula = '' } = cell;
  if (typeof value !== 'number') return;
  const bare = withoutPrefixes(formula);
  if (GIVES_DATE.test(bare)) return DATE_FORMAT;
  if (bare === 'NOW()') return `${DATE_FORMAT} hh:mm`;
  const divides = bare.includes('/');
  if (
    divides &&
    !/\*\s*100\b|100\s*\*/.test(bare) &&
    Math.abs(value) < 10 &&
    RATE_HEADER.test(String(sheet.rows[1]?.[cell.column]?.value))
  )
    return '0.0%';
  const sources = GIVES_COUNT.test(bare) ? [] : sourceFormats(book, sheet, cell, formatOf);
  const [first] = sources;
  if (
    first &&
    isDateFormat(first) &&
    sources.filter(isDateFormat).length === 1 &&
    /^(M(AX|IN)\([^()]*\)|[\w$]+([-+][\w$]+)?)$/.test(bare)
  )
    return first;
  if (first && !divides && sources.every((format) => format.endsWith('%'))) return first;
  const amount = sources.findLast((format) => format.includes('#,##0'));
  if (amount && (Math.abs(value) >= 100 || Number.isInteger(value))) return amount;
  return /\.\d{3}/.test(String(precise(value))) && Math.abs(value) >= 0.1 ? '#,##0.00' : undefined;
}
