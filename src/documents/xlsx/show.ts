import { format as applyFormat, getFormatDateInfo, getFormatInfo, isValidFormat } from 'numfmt';
import { type Cell, DAYS_FROM_1900_TO_1904, LAST_DAY, precise, type Value } from './cells.ts';
import { withoutPrefixes } from './formula/tokens.ts';

type Printer = (value: number, date1904: boolean) => string;

const MS_PER_DAY = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** Before March 1900, Excel's calendar is a day out. */
const FIRST_TRUE_SERIAL = 61;

const bare: Printer = (value) => String(precise(value));

export const isDateFormat = (format: string): boolean => isValidFormat(format) && getFormatInfo(format).isDate;

function datePrinter(format: string): Printer {
  const { year, month, day } = getFormatDateInfo(format);
  return (value, date1904) => {
    if (value < 0 || value >= LAST_DAY + 1) return bare(value, date1904);
    if (!(year || month || day) && (value < FIRST_TRUE_SERIAL || format.includes('[h')))
      return applyFormat('[hh]:mm:ss', value).replace(/:00$/, '');
    const serial = value + (date1904 ? DAYS_FROM_1900_TO_1904 : 0);
    const days = serial + (serial < FIRST_TRUE_SERIAL - 1 ? 1 : 0) - SERIAL_OF_1970;
    const moment = new Date(Math.round((days * MS_PER_DAY) / 1000) * 1000).toISOString();
    return moment.endsWith('T00:00:00.000Z')
      ? moment.slice(0, 10)
      : moment.slice(0, 19).replace('T', ' ').replace(/:00$/, '');
  };
}

/** A number shows as its format has it, unless that would hide a digit or its sign. */
function numberPrinter(format: string): Printer {
  const { isPercent } = getFormatInfo(format);
  const onlyGroups = /^(_[ (-])?(\* )?#,##0(_[ )-])?(;|$)/.test(format);
  return (value) => {
    if (onlyGroups && value > 0 && Number.isSafeInteger(value)) return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
    const text = applyFormat(format, value, { throws: false, nbsp: false }).trim();
    const exact = precise(isPercent ? value * 100 : value);
    const faithful =
      /\d/.test(text) && Number(text.replace(/[^\d.]/g, '')) === Math.abs(exact) && (value >= 0 || text.includes('-'));
    return faithful ? text : `${exact}${isPercent ? '%' : ''}`;
  };
}

const MOST_REMEMBERED = 10_000;

/** Formatting is the slowest step of reading a sheet, and dates and prices repeat. */
function remembering(print: Printer): Printer {
  const texts = new Map<number, string>();
  return (value, date1904) => {
    if (date1904) return print(value, true);
    let text = texts.get(value);
    if (text === undefined) {
      text = print(value, false);
      if (texts.size < MOST_REMEMBERED) texts.set(value, text);
    }
    return text;
  };
}

const printers = new Map<string, Printer>();

function printerOf(format: string): Printer {
  let printer = printers.get(format);
  if (!printer) {
    const plain = /^(general|@)$/i.test(format) || !isValidFormat(format);
    printer = plain ? bare : remembering(isDateFormat(format) ? datePrinter(format) : numberPrinter(format));
    printers.set(format, printer);
  }
  return printer;
}

/** A value as Read shows it. Dates are ISO, whatever their format, so that none is ambiguous. */
export function showValue(value: Value, format: string, date1904: boolean): string {
  if (typeof value === 'number') return printerOf(format)(value, date1904);
  return typeof value === 'boolean' ? String(value).toUpperCase() : String(value ?? '');
}

const LIKE_A_NUMBER = /^-?([1-9][\d,]{0,14}|0)(\.\d+)?%?$/;

/** A number stored as text, which sums pass over, shows as a code span. Text that would pass for a formula is escaped. */
export function showCell({ value, formula }: Cell, format: string, date1904: boolean): string {
  const text = showValue(value, format, date1904);
  if (formula === undefined && typeof value === 'string' && LIKE_A_NUMBER.test(text)) return `\`${text}\``;
  if (formula === undefined) return text.startsWith('`') ? `\\${text}` : text;
  return `\`=${withoutPrefixes(formula)}\` → ${value === null ? '(not computed)' : text || '""'}`;
}
