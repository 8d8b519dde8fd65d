/** Rows and columns count from 1. */
export interface Rectangle {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const LAST_ROW = 1_048_576;
export const LAST_COLUMN = 16_384;

export function columnName(column: number): string {
  let name = '';
  for (let rest = column; rest > 0; rest = Math.floor((rest - 1) / 26))
    name = String.fromCharCode(65 + ((rest - 1) % 26)) + name;
  return name;
}

export function columnNumber(name: string): number {
  let column = 0;
  for (let at = 0; at < name.length; at++) column = column * 26 + (name.charCodeAt(at) & 31);
  return column;
}

export const addressOf = ({ row, column }: { row: number; column: number }): string => `${columnName(column)}${row}`;

export const printRectangle = ({ top, left, bottom, right }: Rectangle): string =>
  `${columnName(left)}${top}:${columnName(right)}${bottom}`;

/** `B2`, `$A$1:D50`, `A:C` or `2:9`. */
export function parseRectangle(text: string): Rectangle | undefined {
  const [, a, row1, b = a, row2 = row1] =
    /^([a-z]{1,3})?(\d+)?(?::([a-z]{1,3})?(\d+)?)?$/i.exec(text.replaceAll('$', '')) ?? [];
  if (!(a && row1) && !(text.includes(':') && (a || row1))) return;
  const [left, right] = [a ? columnNumber(a) : 1, b ? columnNumber(b) : LAST_COLUMN];
  const [top, bottom] = [Number(row1 ?? 1), Number(row2 ?? LAST_ROW)];
  if (Math.max(left, right) > LAST_COLUMN || Math.max(top, bottom) > LAST_ROW || Math.min(top, bottom) < 1) return;
  return {
    top: Math.min(top, bottom),
    left: Math.min(left, right),
    bottom: Math.max(top, bottom),
    right: Math.max(left, right),
  };
}

export const contains = ({ top, left, bottom, right }: Rectangle, row: number, column: number): boolean =>
  row >= top && row <= bottom && column >= left && column <= right;

export const quoteSheet = (name: string): string => `'${name.replaceAll("'", "''")}'`;

export const unquoteSheet = (text: string): string => text.replace(/^'(.*)'$/s, '$1').replaceAll("''", "'");

export const sameName = (a: string, b: string): boolean => a.normalize().toLowerCase() === b.normalize().toLowerCase();
