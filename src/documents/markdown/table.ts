export type Alignment = 'left' | 'center' | 'right';

export interface Table {
  /** The Markdown of each cell. The first row is the header, and all rows are as wide as the widest. */
  rows: string[][];
  /** As the rule under the header sets it. */
  alignments: (Alignment | undefined)[];
}

export const isRule = (line: string): boolean => /^[\s|:-]+$/.test(line) && line.includes('|') && line.includes('--');

export function splitRow(line: string): string[] {
  const inner = line
    .trim()
    .replace(/^\|/, '')
    .replace(/(?<!\\)\|$/, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

function alignmentOf(rule: string): Alignment | undefined {
  if (rule.endsWith(':')) return rule.startsWith(':') ? 'center' : 'right';
  return rule.startsWith(':') ? 'left' : undefined;
}

/** The table that `source` starts with, and its text. A row wider than the header widens the table: no cell is dropped. */
export function tableAt(source: string): (Table & { raw: string }) | undefined {
  const line = /[^\n]*\|[^\n]*(?:\n|$)/y;
  const [header, rule] = [line.exec(source)?.[0], line.exec(source)?.[0]];
  if (!header || !rule || !/^[\s|:-]+$/.test(rule) || !rule.includes('-') || /^\s*#{1,6} /.test(header)) return;
  const rows = [splitRow(header)];
  let end = line.lastIndex;
  for (let next = line.exec(source); next; next = line.exec(source)) {
    rows.push(splitRow(next[0]));
    end = line.lastIndex;
  }
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  for (const row of rows) while (row.length < width) row.push('');
  return { rows, alignments: splitRow(rule).map(alignmentOf), raw: source.slice(0, end) };
}

export const isTotalLabel = (label: string): boolean =>
  /^(합계|총계|소계|계|총합|총합계|전체|(grand)?total|sum)$/i.test(label.replace(/[\s*]/g, ''));

/** Whether a row of a new table is set off as a total. */
export const isTotalRow = ({ rows }: Table, at: number): boolean =>
  at > 0 && (rows[at] ?? []).slice(0, 2).some(isTotalLabel);

const FIGURE = /^[*(]*[-+△▲▼▽]?\s?[₩$€¥£]?\d[\d,]*(\.\d+)?\s?(%p?|[가-힣]{0,2}\s?[가-힣]?)[*)]*$/;

/** Where the author set none, columns of figures go to the right. */
export function alignmentsOf({ rows, alignments }: Table): Alignment[] {
  return (rows[0] ?? []).map((_, column) => {
    const cells = rows.slice(1).flatMap((row) => (/^[-–]?$/.test(row[column] ?? '') ? [] : (row[column] ?? '')));
    const figures = column > 0 && cells.length > 0 && cells.every((cell) => FIGURE.test(cell));
    return alignments[column] ?? (figures ? 'right' : 'left');
  });
}
