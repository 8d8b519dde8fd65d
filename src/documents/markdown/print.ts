/** A stretch of text in one style. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  link?: string;
}

const sameStyle = (a: Span, b: Span): boolean =>
  !a.bold === !b.bold && !a.italic === !b.italic && !a.strike === !b.strike && a.link === b.link;

export const plainText = (spans: Span[]): string => spans.map(({ text }) => text).join('');

function marked({ text, bold, italic, strike, link }: Span): string {
  const words = text.trim();
  if (!words || !(bold || italic || strike || link)) return text;
  const emphasis = (bold ? '**' : '') + (italic ? '*' : '');
  let result = emphasis + words + emphasis;
  if (strike) result = `~~${result}~~`;
  if (link && link !== words) result = `[${result}](${link})`;
  return text.replace(words, () => result);
}

/** Text is left unescaped, so that a search for the words on the page finds them. */
export function printSpans(spans: Span[]): string {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last && sameStyle(last, span)) last.text += span.text;
    else if (span.text) joined.push({ ...span });
  }
  return joined.map(marked).join('');
}

const printCell = (text: string): string =>
  /[|\n\r]/.test(text) ? text.replaceAll('|', '\\|').replace(/\s*[\r\n]\s*/g, '<br>') : text;

export const printRow = (cells: string[]): string => `| ${cells.map(printCell).join(' | ')} |`;

export const printRule = (columns: number): string => `|${'---|'.repeat(columns)}`;

/** The first row is the header, made as wide as the widest. A hole in a row is an empty cell. */
export function printTable(rows: (string | undefined)[][]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  if (width === 0) return '';
  const lines = rows.map((row) => printRow(Array.from({ length: width }, (_, column) => row[column]?.trim() ?? '')));
  return lines.toSpliced(1, 0, printRule(width)).join('\n');
}

const LIST_ITEM = /^ *(-|\d+[.)]) /;

/** Sets blocks apart with blank lines, but keeps the items of a list together. */
export function printBlocks(blocks: string[]): string {
  const kept = blocks.filter((block) => block.trim());
  const gapAfter = (block: string, next = '') => (LIST_ITEM.test(block) && LIST_ITEM.test(next) ? '\n' : '\n\n');
  return kept.map((block, at) => (at + 1 < kept.length ? block + gapAfter(block, kept[at + 1]) : block)).join('');
}

/** Blocks under a bracketed label, such as `[Footer]`, or nothing when they are all empty. */
export function labelled(label: string, blocks: string[]): string {
  const text = printBlocks(blocks);
  return text && `[${label}]${text.includes('\n') ? '\n\n' : ' '}${text}`;
}
