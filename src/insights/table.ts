/** Prompts and names are other people's text, and must not become links, images or further columns. */
const cell = (value: string | number): string =>
  String(value)
    .replace(/\s+/g, ' ')
    .replace(/[\\|`*_<>[\]]/g, '\\$&');

/** A Markdown table of plain text. */
export const table = (head: string[], rows: (string | number)[][]): string =>
  [head.map(cell), head.map(() => '---'), ...rows.map((row) => row.map(cell))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
