import { dateFromSerial, dateToSerial } from 'numfmt';
import { LAST_DAY, type Value } from '../cells.ts';
import { valuesOf } from './aggregates.ts';
import {
  type Definitions,
  fail,
  fromToolPak,
  giveUp,
  numeric,
  type Operand,
  type Scope,
  scalar,
  toInteger,
  toNumber,
  toText,
} from './values.ts';

const inCalendar = (serial: number): number => (serial < 0 || serial >= LAST_DAY + 1 ? fail('#NUM!') : serial);
const partsOf = (serial: number) => dateFromSerial(inCalendar(serial));

/** Months and days beyond their range carry over. */
function serialOf(year: number, month: number, day: number): number {
  const first = new Date(Date.UTC(year, month - 1));
  const start =
    first.getUTCFullYear() < 1900 || first.getUTCFullYear() > 9999
      ? undefined
      : dateToSerial([first.getUTCFullYear(), first.getUTCMonth() + 1, 1]);
  return inCalendar((start ?? giveUp()) + day - 1);
}

function monthsLater(start: number, months: number, day: number): number {
  const [year, month] = partsOf(start);
  return Math.min(serialOf(year, month + Math.trunc(months), day), serialOf(year, month + Math.trunc(months) + 1, 0));
}

function datedif(start: Value, end: Value, unit: Value): number {
  const [from, to] = [toInteger(start), toInteger(end)];
  if (from > to) fail('#NUM!');
  const [[year1, month1, day1], [year2, month2, day2]] = [partsOf(from), partsOf(to)];
  const months = (year2 - year1) * 12 + month2 - month1 - (day2 < day1 ? 1 : 0);
  const units: Record<string, number> = { D: to - from, M: months, Y: Math.floor(months / 12), YM: months % 12 };
  return units[toText(unit).toUpperCase()] ?? giveUp();
}

function workdayTest(holidays: Operand | undefined, scope: Scope): (day: number) => boolean {
  const off = new Set(holidays ? valuesOf(holidays, scope).map(toInteger) : []);
  return (day) => {
    scope.spend(1);
    return inCalendar(day) % 7 > 1 && !off.has(day);
  };
}

const part = (index: number) => numeric('v', (serial) => partsOf(serial)[index] ?? 0);
const now = (): number => dateToSerial(new Date()) ?? giveUp();

export const DATES: Definitions = {
  DATE: numeric('vvv', (year, month, day) =>
    year < 0 || year >= 10_000
      ? fail('#NUM!')
      : serialOf(Math.trunc(year) + (year < 1900 ? 1900 : 0), Math.floor(month), Math.floor(day)),
  ),
  DATEDIF: scalar('vvv', datedif),
  DATEVALUE: scalar('v', (text) =>
    typeof text === 'string' && /^\d{4}\D/.test(text) ? Math.floor(toNumber(text)) : giveUp(),
  ),
  DAY: part(2),
  DAYS: numeric('vv', (end, start) => Math.floor(inCalendar(end)) - Math.floor(inCalendar(start))),
  EDATE: fromToolPak(numeric('vv', (start, months) => monthsLater(start, months, partsOf(start)[2]))),
  EOMONTH: fromToolPak(numeric('vv', (start, months) => monthsLater(start, months, 31))),
  HOUR: part(3),
  MINUTE: part(4),
  MONTH: part(1),
  NETWORKDAYS: fromToolPak({
    takes: 'vv?a',
    run([start, end, holidays]: [Value, Value, Operand?], scope) {
      const [from, to, works] = [toInteger(start), toInteger(end), workdayTest(holidays, scope)];
      let count = 0;
      for (let day = Math.min(from, to); day <= Math.max(from, to); day++) if (works(day)) count++;
      return from > to ? -count : count;
    },
  }),
  NOW: numeric('', now),
  SECOND: part(5),
  TIME: numeric(
    'vvv',
    (hour, minute, second) =>
      inCalendar((Math.trunc(hour) * 3600 + Math.trunc(minute) * 60 + Math.trunc(second)) / 86_400) % 1,
  ),
  TODAY: numeric('', () => Math.floor(now())),
  WEEKDAY: numeric('v?v', (serial, kind = 1) => {
    const fromMonday = (Math.floor(inCalendar(serial)) + 5) % 7;
    return [((fromMonday + 1) % 7) + 1, fromMonday + 1, fromMonday][kind - 1] ?? giveUp();
  }),
  WORKDAY: fromToolPak({
    takes: 'vv?a',
    run([start, days, holidays]: [Value, Value, Operand?], scope) {
      const [count, works] = [Math.floor(toNumber(days)), workdayTest(holidays, scope)];
      let day = toInteger(start);
      for (let left = Math.abs(count); left > 0; left -= works(day) ? 1 : 0) day += Math.sign(count);
      return day;
    },
  }),
  YEAR: part(0),
};
