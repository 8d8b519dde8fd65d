import { dateFromSerial } from 'numfmt';
import type { Plain } from './grid.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const TIME = /(?:\s+|T)(오전|오후)?\s*(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?$/i;
const WEEKDAY = /\s*(\([월화수목금토일]\)|\(?[월화수목금토일]요일\)?)/;
const TRIPLE = /^(['’]?)(\d{1,4})\s*[-./년]\s*(\d\d?)\s*[-./월]\s*(\d{1,4})\s*[.일]?$/;
/** Serial numbers from 1954 to 2099, which no count of days or year reaches. */
const [FIRST_SERIAL, LAST_SERIAL] = [20_000, 73_050];

export const isDateHeading = (name: string): boolean => /(일|일자|일시|날짜|기한|date|day)(\(.*\))?$|^date/i.test(name);

/** What a column says of the dates that cannot be read alone. */
export interface DateHints {
  /** Its heading names a date, so that 20260302, 26.03.02 and 46083 are dates too. */
  expected?: boolean;
  /** Of 03/02/2026. */
  order?: 'day' | 'month';
  /** For `3월 2일`. */
  year?: number;
}

/** Which comes first in dates that end with their year, if one of them settles it and none says otherwise. */
export function orderOf(cells: Plain[]): DateHints['order'] {
  const pairs = cells.flatMap((cell) => {
    const found = typeof cell === 'string' && /^(\d\d?)[-./](\d\d?)[-./]\d{4}\b/.exec(cell);
    return found ? [[Number(found[1]), Number(found[2])]] : [];
  });
  const [day, month] = [0, 1].map((at) => pairs.some((pair) => (pair[at] ?? 0) > 12));
  return day === month ? undefined : day ? 'day' : 'month';
}

function fullYear(short: number): number {
  return short + (short > (new Date().getFullYear() % 100) + 20 ? 1900 : 2000);
}

function dayIn(text: string, { expected, order, year }: DateHints): (number | undefined)[] | undefined {
  const [, apostrophe, first = '', second, third = ''] = TRIPLE.exec(text) ?? [];
  const [a, b, c] = [Number(first), Number(second), Number(third)];
  if (first.length === 4) return third.length < 3 ? [a, b, c] : undefined;
  if (third.length === 4) return order === 'day' || a === b ? [c, b, a] : order && [c, a, b];
  // Korea puts the year first. Below 13 it could as well be a month, written the American way.
  if (first.length === 2 && (apostrophe || text.includes('년') || (expected && a > 12))) return [fullYear(a), b, c];
  const named = /^(?:(\d\d?)[ -]([a-z]{3})[a-z]*|([a-z]{3})[a-z]*\.? (\d\d?)),?[ -](\d{4})$/i.exec(text);
  if (named)
    return [
      Number(named[5]),
      MONTHS.indexOf((named[2] ?? named[3] ?? '').toLowerCase()) + 1,
      Number(named[1] ?? named[4]),
    ];
  if (!expected) return;
  if (/^(19|20)\d{6}$/.test(text)) return [text.slice(0, 4), text.slice(4, 6), text.slice(6)].map(Number);
  if (/^\d{5}(\.\d+)?$/.test(text) && Number(text) >= FIRST_SERIAL && Number(text) <= LAST_SERIAL)
    return dateFromSerial(Number(text));
  const yearless = /^(\d\d?)\s*(?:\/|월)\s*(\d\d?)\s*일?$|^(\d\d?)\.\s*(\d\d?)\.$/.exec(text);
  return yearless ? [year, Number(yearless[1] ?? yearless[3]), Number(yearless[2] ?? yearless[4])] : undefined;
}

/** `2026-03-02`, `2026. 3. 2.(월)`, `2026년 3월 2일 오후 2:30`, `'26.3.2`, `2 Mar 2026`, and what the hints allow. */
export function dateIn(written: string, hints: DateHints = {}): Date | undefined {
  if (written.length > 40 || written.length < 3) return;
  const text = written.normalize('NFKC').replace(WEEKDAY, '');
  const [clock = '', korean, hour, minute, second, english] = TIME.exec(text) ?? [];
  const [year, month = 0, day = 0, ...own] = dayIn(text.slice(0, text.length - clock.length), hints) ?? [];
  if (!year || year < 1900) return;
  const half = korean ?? english;
  const hours = half ? (Number(hour) % 12) + (/오후|p/i.test(half) ? 12 : 0) : Number(hour);
  const [h = 0, m = 0, s = 0] = clock ? [hours, Number(minute), Number(second ?? 0)] : own;
  const date = new Date(Date.UTC(year, month - 1, day, h, m, s));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day && m < 60 && s < 60 ? date : undefined;
}

export const isDate = (cell: Plain): boolean =>
  cell instanceof Date ||
  (typeof cell === 'string' && (dateIn(cell, { order: 'day' }) ?? dateIn(cell, { order: 'month' })) !== undefined);
