import { columnName, columnNumber, LAST_COLUMN, LAST_ROW } from '../address.ts';

export interface Token {
  kind: 'space' | 'string' | 'error' | 'area' | 'number' | 'call' | 'name' | 'table' | 'mark';
  text: string;
  /** What stands before a `!`, as written. */
  sheet?: string;
}

const CELL = String.raw`\$?[A-Z]{1,3}\$?\d{1,7}`;
const WORD = String.raw`[\p{L}_\\][\p{L}\p{N}_.?]*`;
const KINDS = {
  space: String.raw`\s+`,
  string: '"(?:[^"]|"")*"',
  error: '#(?:DIV/0!|N/A|NAME\\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)',
  area: String.raw`(?:${CELL}(?::${CELL})?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d{1,7}:\$?\d{1,7})(?![\p{L}\p{N}_.(\[!])`,
  number: String.raw`(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?`,
  call: String.raw`${WORD}\(`,
  table: String.raw`(?:${WORD})?\[(?:[^\[\]']|'.|\[(?:[^\[\]']|'.)*\])*\]`,
  name: WORD,
  mark: '<>|<=|>=|.',
};
const SHEET = String.raw`(?:('(?:[^']|'')+'|(?!${CELL}:)(?:\[[^\]]*\])?[\p{L}\p{N}_.]+(?::[\p{L}\p{N}_.]+)?|\[\d+\])!)?`;
const TOKEN = new RegExp(
  `${SHEET}(?:${Object.values(KINDS)
    .map((source) => `(${source})`)
    .join('|')})`,
  'gisu',
);
const KIND_NAMES = Object.keys(KINDS) as Token['kind'][];

/** Never fails: what it does not know is a `mark`. */
export function tokenize(formula: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(formula); found; found = TOKEN.exec(formula)) {
    let group = 2;
    while (found[group] === undefined) group++;
    tokens.push({ kind: KIND_NAMES[group - 2] ?? 'mark', text: found[group] ?? '', sheet: found[1] });
  }
  return tokens;
}

export const printTokens = (tokens: Token[]): string =>
  tokens.map(({ sheet, text }) => (sheet ? `${sheet}!${text}` : text)).join('');

const wrapped = (place: number, last: number) => ((place - 1 + last) % last) + 1;

/** The formula as it reads when copied so many rows down and columns across. */
export function shifted(formula: string, rows: number, columns: number): string {
  const move = (part: string) => {
    if (part.startsWith('$')) return part;
    return /\d/.test(part)
      ? String(wrapped(Number(part) + rows, LAST_ROW))
      : columnName(wrapped(columnNumber(part) + columns, LAST_COLUMN));
  };
  return printTokens(
    tokenize(formula).map((token) =>
      token.kind === 'area' ? { ...token, text: token.text.replace(/\$?[A-Z]+|\$?\d+/gi, move) } : token,
    ),
  );
}

/** Files mark the functions that are newer than Excel 2007. People never see the marks. */
export const withoutPrefixes = (formula: string): string =>
  formula.includes('_xl') ? formula.replace(/_xl(fn|ws|pm)\./gi, '') : formula;

export const functionName = ({ text }: Token): string => withoutPrefixes(text.slice(0, -1)).toUpperCase();
