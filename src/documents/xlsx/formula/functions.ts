import * as formulajs from '@formulajs/formulajs';
import { AGGREGATES } from './aggregates.ts';
import { DATES } from './dates.ts';
import { LOOKUPS } from './lookups.ts';
import { MATH } from './math.ts';
import { TEXT } from './text.ts';
import type { Definition } from './values.ts';

/** Every function that is computed here. */
export const FUNCTIONS = new Map<string, Definition>(
  Object.entries({ ...MATH, ...AGGREGATES, ...LOOKUPS, ...TEXT, ...DATES }),
);

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Functions whose result fills as many cells as it needs. */
export const SPILLING = names(
  `BYCOL BYROW CHOOSECOLS CHOOSEROWS DROP EXPAND FILTER GROUPBY HSTACK MAKEARRAY MAP PIVOTBY RANDARRAY SCAN SEQUENCE SORT SORTBY
  TAKE TEXTSPLIT TOCOL TOROW TRIMRANGE UNIQUE VSTACK WRAPCOLS WRAPROWS`,
);

/** Newer than Excel 2007, so that a file must mark them. Most of those with a dot in their name are too. */
const NEWER = names(
  `ACOT ACOTH AGGREGATE ANCHORARRAY ARABIC ARRAYTOTEXT BASE BITAND BITLSHIFT BITOR BITRSHIFT BITXOR COMBINA CONCAT COT COTH CSC CSCH DAYS DECIMAL
  DETECTLANGUAGE IMCOSH IMCOT IMCSC IMCSCH IMSEC IMSECH IMSINH IMTAN PERCENTOF SINGLE STOCKHISTORY TRANSLATE
  ENCODEURL FILTERXML FORMULATEXT GAMMA GAUSS IFNA IFS IMAGE ISFORMULA ISOMITTED ISOWEEKNUM LAMBDA LET MAXIFS MINIFS MUNIT
  NUMBERVALUE PDURATION PERMUTATIONA PHI REDUCE REGEXEXTRACT REGEXREPLACE REGEXTEST RRI SEC SECH SHEET SHEETS SWITCH TEXTAFTER
  TEXTBEFORE TEXTJOIN UNICHAR UNICODE VALUETOTEXT WEBSERVICE XLOOKUP XMATCH XOR`,
);
const OLDER_WITH_DOT = names('ECMA.CEILING ERROR.TYPE ISO.CEILING NETWORKDAYS.INTL WORKDAY.INTL');
const OTHERS = names(
  `ACCRINTM DBCS ODDFPRICE ODDFYIELD ODDLPRICE ODDLYIELD RTD
  ADDRESS AMORDEGRC AMORLINC AREAS ASC BAHTTEXT CELL COUPDAYBS COUPDAYSNC COUPNCD COUPNUM COUPPCD DATESTRING DURATION FINDB
  GETPIVOTDATA INFO INTRATE ISREF JUNJA LEFTB LENB MDETERM MDURATION MIDB MINVERSE NUMBERSTRING PHONETIC PRICE PRICEMAT RECEIVED
  REPLACEB RIGHTB SEARCHB VDB WON YIELD YIELDDISC YIELDMAT`,
);

/** Tells a function that is only not computed here from a slip of the pen. */
export const isExcelFunction = (name: string): boolean =>
  FUNCTIONS.has(name) ||
  name.includes('.') ||
  name in formulajs ||
  [SPILLING, NEWER, OTHERS].some((set) => set.has(name));

/** How a file spells the function. */
export function storedName(name: string): string {
  if (name === 'FILTER' || name === 'SORT') return `_xlfn._xlws.${name}`;
  return SPILLING.has(name) || NEWER.has(name) || (name.includes('.') && !OLDER_WITH_DOT.has(name))
    ? `_xlfn.${name}`
    : name;
}

/** The letter of `takes` for each of `count` operands, or undefined if the function cannot take that many. */
export function operandKinds({ takes }: Definition, count: number): string | undefined {
  const [, needed = '', optional = '', repeated = ''] = /^(\w*)(?:\?(\w*))?(?:\*(\w*))?$/.exec(takes) ?? [];
  const extra = count - needed.length - optional.length;
  if (count < needed.length || (extra > 0 && extra % repeated.length !== 0)) return;
  return (needed + optional + repeated.repeat(Math.max(extra, 0))).slice(0, count);
}
