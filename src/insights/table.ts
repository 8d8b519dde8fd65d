import { escapeMarkdown } from '../agent/escape.ts';

const cell = (value: string | number): string => escapeMarkdown(String(value));

/** A Markdown table of plain text. */
export const table = (head: string[], rows: (string | number)[][]): string =>
  [head.map(cell), head.map(() => '---'), ...rows.map((row) => row.map(cell))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
