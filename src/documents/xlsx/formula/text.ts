import { format, isDateFormat, isValidFormat } from 'numfmt';
import { LAST_DAY, type Value } from '../cells.ts';
import { valuesOf } from './aggregates.ts';
import { hasWildcards } from './criteria.ts';
import {
  type Definitions,
  fail,
  giveUp,
  numberIn,
  type Operand,
  scalar,
  toInteger,
  toNumber,
  toText,
  toTruth,
} from './values.ts';

export const LONGEST_TEXT = 32_767;

const atLeast = (least: number, value: Value): number =>
  toInteger(value) < least ? fail('#VALUE!') : toInteger(value);

const finding = (fold: (text: string) => string) =>
  scalar('vv?v', (wanted, text, start = 1) => {
    const from = atLeast(1, start) - 1;
    return (
      (from <= toText(text).length && fold(toText(text)).indexOf(fold(toText(wanted)), from) + 1) || fail('#VALUE!')
    );
  });

function substitute(text: Value, old: Value, fresh: Value, which?: Value): string {
  const parts = toText(old) ? toText(text).split(toText(old)) : [toText(text)];
  if (which === undefined) return parts.join(toText(fresh));
  return parts.reduce((joined, part, at) => joined + toText(at === atLeast(1, which) ? fresh : old) + part);
}

/** Korean Excel takes Hangul in a format as it stands, and `aaa` as the day of the week. */
function formatted(value: Value, code: Value): string {
  const pattern = toText(code).replace(/"[^"]*"|\[[^\]]*\]|\\.|([가-힣]+)/g, (all, hangul) =>
    hangul ? `"${hangul}"` : all,
  );
  if (!isValidFormat(pattern) || /aaa|ddd|mmm|AM\/PM|DBNum/i.test(pattern)) giveUp();
  const shown = typeof value === 'string' ? (numberIn(value) ?? value) : (value ?? 0);
  if (typeof shown === 'number' && isDateFormat(pattern) && (shown < 0 || shown >= LAST_DAY + 1)) giveUp();
  return pattern && format(pattern, shown, { nbsp: false });
}

export const TEXT: Definitions = {
  CHAR: scalar('v', (code) => (atLeast(1, code) < 128 ? String.fromCharCode(toInteger(code)) : giveUp())),
  CONCAT: {
    takes: 'r*r',
    run: (operands: Operand[], scope) =>
      operands
        .flatMap((each) => valuesOf(each, scope))
        .map(toText)
        .join(''),
  },
  CONCATENATE: scalar('v*v', (...values) => values.map(toText).join('')),
  EXACT: scalar('vv', (a, b) => toText(a) === toText(b)),
  FIND: finding((text) => text),
  LEFT: scalar('v?v', (text, count = 1) => toText(text).slice(0, atLeast(0, count))),
  LEN: scalar('v', (text) => toText(text).length),
  LOWER: scalar('v', (text) => toText(text).toLowerCase()),
  MID: scalar('vvv', (text, start, count) =>
    toText(text)
      .slice(atLeast(1, start) - 1)
      .slice(0, atLeast(0, count)),
  ),
  REPLACE: scalar('vvvv', (text, start, count, fresh) => {
    const from = atLeast(1, start) - 1;
    return toText(text).slice(0, from) + toText(fresh) + toText(text).slice(from + atLeast(0, count));
  }),
  REPT: scalar('vv', (text, count) =>
    toText(text).length * atLeast(0, count) > LONGEST_TEXT ? fail('#VALUE!') : toText(text).repeat(toInteger(count)),
  ),
  RIGHT: scalar('v?v', (text, count = 1) => toText(text).slice(Math.max(toText(text).length - atLeast(0, count), 0))),
  SEARCH: {
    takes: 'vv?v',
    run: (values: Value[], scope) =>
      hasWildcards(toText(values[0])) ? giveUp() : finding((text) => text.toLowerCase()).run(values as never, scope),
  },
  SUBSTITUTE: scalar('vvv?v', substitute),
  TEXT: scalar('vv', formatted),
  TEXTJOIN: {
    takes: 'rvr*r',
    run([separator, skipEmpty, ...operands]: [Operand, Value, ...Operand[]], scope) {
      const [mark, ...others] = valuesOf(separator, scope);
      const texts = operands.flatMap((each) => valuesOf(each, scope)).map(toText);
      return others.length > 0 ? giveUp() : texts.filter((text) => text || !toTruth(skipEmpty)).join(toText(mark));
    },
  },
  TRIM: scalar('v', (text) => toText(text).split(' ').filter(Boolean).join(' ')),
  UPPER: scalar('v', (text) => toText(text).toUpperCase()),
  VALUE: scalar('v', (text) => (typeof text === 'boolean' ? fail('#VALUE!') : toNumber(text))),
};
