/** The rows of `.each`: an array, or a template whose first line names the columns. */
export function rowsOf(table: unknown, cells: unknown[]): unknown[] {
  if (!Array.isArray(table)) throw new TypeError('.each needs an array of cases, or a table in a template literal.');
  if (!('raw' in table)) return table;
  const columns = String(table[0])
    .split('|')
    .map((name) => name.trim());
  if (cells.length % columns.length !== 0) throw new Error('The rows of this .each table do not match its heading.');
  return Array.from({ length: cells.length / columns.length }, (_, row) =>
    Object.fromEntries(columns.map((name, column) => [name, cells[row * columns.length + column]])),
  );
}

export interface Printers {
  /** Node's `util.format`. */
  format(...args: unknown[]): string;
  /** For `%p`. */
  pretty(value: unknown): string;
  /** For `$name`. */
  variable(value: unknown): string;
}

/** Fills a title's `%s` and `$name` from one row. */
export function titleFor(title: string, values: unknown[], index: number, printers: Printers): string {
  const [first] = values;
  const left = [...values];
  return title.replace(/%[sdifjoOp#$%]|\$(#|[\p{L}\d_]+(?:\.[\p{L}\d_]+)*)/gu, (mark, path?: string) => {
    if (mark === '%%') return '%';
    if (mark === '%#' || mark === '$#') return String(index);
    if (mark === '%$') return String(index + 1);
    if (path === undefined) {
      if (left.length === 0) return mark;
      return mark === '%p' ? printers.pretty(left.shift()) : printers.format(mark, left.shift());
    }
    const keys = path.split('.');
    if (typeof first !== 'object' || first === null || !((keys[0] as string) in first)) return mark;
    return printers.variable(keys.reduce<unknown>((value, key) => Object(value)[key], first));
  });
}
