import { dateToSerial, isValidFormat } from 'numfmt';
import { Failure } from '../../agent/failure.ts';
import { parseInline } from '../markdown/inline.ts';
import { plainText } from '../markdown/print.ts';
import { DAYS_FROM_1900_TO_1904, type Value } from './cells.ts';
import { storedFormula } from './formula/spelling.ts';
import { LONGEST_TEXT } from './formula/text.ts';
import { isDateFormat, showValue } from './show.ts';

/** What someone put in a cell. */
export interface Entry {
  value: Value;
  formula?: string;
  /** The number format that its spelling implies. */
  format?: string;
  bold?: boolean;
}

export const DATE_FORMAT = 'yyyy-mm-dd';

const NUMBER = /^(-)?([₩$€¥£])?(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?(%| ?원)?$/;
const MOMENT = /^(\d{4})-(\d\d)-(\d\d)(?:[ T]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?$/;
const TIME = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;
/** Excel keeps 15 digits, and shows 12 or more as 1.2E+11 unless told not to. */
const [MOST_DIGITS, MOST_GENERAL_DIGITS] = [15, 11];

function numberEntry(text: string): Entry | undefined {
  const [, sign = '', currency, whole, decimals = '', unit] = NUMBER.exec(text) ?? [];
  const digits = whole?.replaceAll(',', '');
  if (!digits || (digits + decimals).replace(/^0+/, '').length > MOST_DIGITS + (decimals ? 2 : 0)) return;
  const value = Number(`${sign}${digits}.${decimals}0${unit === '%' ? 'e-2' : ''}`);
  const grouped = whole !== digits || currency || unit?.endsWith('원');
  if (!grouped && !unit && !decimals.endsWith('0') && digits.length <= MOST_GENERAL_DIGITS) return { value };
  const figure = (grouped ? '#,##0' : '0') + (decimals && `.${'0'.repeat(Math.min(decimals.length, 4))}`);
  return {
    value,
    format: (currency ? `"${currency}"` : '') + figure + (unit === '%' ? unit : unit ? `"${unit}"` : ''),
  };
}

function dateEntry(text: string): Entry | undefined {
  const time = TIME.exec(text);
  if (time)
    return {
      value: (Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3] ?? 0)) / 86_400,
      format: time[3] ? 'hh:mm:ss' : 'hh:mm',
    };
  const moment = MOMENT.exec(text);
  if (!moment) return;
  const parts = moment.slice(1).map((part) => Number(part ?? 0));
  const [year = 0, month = 0, day = 0] = parts;
  if (year < 1900 || new Date(Date.UTC(year, month - 1, day)).getUTCMonth() !== month - 1) return;
  return {
    value: dateToSerial(parts) ?? text,
    format: DATE_FORMAT + (moment[6] ? ' hh:mm:ss' : moment[4] ? ' hh:mm' : ''),
  };
}

export function textEntry(text: string): Entry {
  if (text.length > LONGEST_TEXT)
    throw new Failure('bad-arguments', `a cell holds at most ${LONGEST_TEXT} characters, and one has ${text.length}.`);
  return { value: text || null };
}

export const formulaEntry = (written: string): Entry => ({
  value: null,
  formula: storedFormula(written.trim().replace(/^=/, '')),
});

const LONGEST_FORMAT = 255;

/** Excel repairs a file that has a format which it cannot read. */
export function checkedFormat(format: string): string {
  if (format.length <= LONGEST_FORMAT && /[0#ymdh@]|^General$/i.test(format) && isValidFormat(format)) return format;
  throw new Failure('bad-arguments', `"${format}" is not a number format such as 0.0% or #,##0.`);
}

/** After a formula may come a number format, or the value that Read showed, whose spelling implies one. */
function formatAfter(rest: string): string | undefined {
  if (rest.startsWith('→')) {
    const shown = rest.slice(1).trim();
    return (numberEntry(shown) ?? dateEntry(shown))?.format;
  }
  return rest ? checkedFormat(rest) : undefined;
}

/** Only a code span that starts with `=` is a formula. Any other code span is text, whatever it looks like. */
export function parseEntry(markdown: string): Entry {
  const [, stars, formula, rest = ''] = /^(\*\*)?`(=[^`]+)`(?:\*\*)?(.*?)(?:\*\*)?$/s.exec(markdown) ?? [];
  if (formula)
    return { ...formulaEntry(formula.replace(/<br>/g, ' ')), format: formatAfter(rest.trim()), bold: Boolean(stars) };
  const spans = parseInline(markdown);
  const text = plainText(
    spans.map((span) => (span.link && span.link !== span.text ? { text: `${span.text} (${span.link})` } : span)),
  );
  const bold = spans.length > 0 && spans.every((span) => span.bold);
  if (spans.some((span) => span.code)) return { ...textEntry(text), bold };
  if (text === 'TRUE' || text === 'FALSE') return { value: text === 'TRUE', bold };
  return { ...(numberEntry(text) ?? dateEntry(text) ?? textEntry(text)), bold };
}

/** Text that Excel would take for a formula or a number if the cell were retyped. */
export const needsQuote = ({ value }: Entry): boolean => typeof value === 'string' && /^([=+@-].|[\d.,]+$)/.test(value);

/** The entry as a workbook that counts its days from 1904 holds it. A date before that can only be text there. */
export function storedIn(entry: Entry, date1904 = false): Entry {
  const { value, format } = entry;
  if (!date1904 || !format || !isDateFormat(format) || Number(value) < 1) return entry;
  const shifted = Number(value) - DAYS_FROM_1900_TO_1904;
  return { ...entry, value: shifted < 0 ? showValue(value, format, false) : shifted };
}
