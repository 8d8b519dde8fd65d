import { parseInline } from '../markdown/inline.ts';
import { plainText, type Span } from '../markdown/print.ts';
import { isRule, splitRow } from '../markdown/table.ts';

/** What Read puts before a paragraph's own words: a heading's marks or a bracketed label, then an automatic number. */
const LEAD = /^\s*(?:#{1,6} +|\[(?:Header|Footer|Notes)\] +|\[\^comment\w+\]: +\([^)]*\) +|\[\^\w+\]: +)?/;
const LABEL =
  /^(?:[-*+]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+|[가나다라마바사아자차카타파하ㄱ-ㅎ])[.)]|\d+(?:\.\d+)+|제 ?\d+ ?[조장절항관편]|[①-⑳Ⓐ-ⓩ㉠-㉻]) +/i;
const ASIDES = /\{--.*?--\}|\{\+\+|\+\+\}|\[\^\w+\]|\[Image(?:: [^\]]*)?\]/gs;

/** How a line is taken: as it stands, as Markdown, or as Markdown whose bullet or number is not part of the text. */
export const READINGS = ['literal', 'marked', 'labelled'] as const;
export type Reading = (typeof READINGS)[number];

export function spansOf(line: string, reading: Reading): Span[] {
  if (reading === 'literal') return [{ text: line }];
  const words = line.replace(LEAD, '').replace(ASIDES, '');
  return parseInline(reading === 'labelled' ? words.replace(LABEL, '') : words);
}

export const wordsOf = (line: string, reading: Reading): string => plainText(spansOf(line, reading));

/** As `Dialect.kind` names them. */
export function kindOf(line: string): string {
  return /^#{1,6}(?= )/.exec(line.trim())?.[0] ?? (LABEL.test(line.trim()) ? '-' : '');
}

/** The lines that stand for a paragraph or a row. */
export const linesOf = (text: string): string[] =>
  text.split(/\r?\n/).filter((line) => line.trim() && !isRule(line) && !/^<!--.*-->$/.test(line));

export const isRow = (line: string): boolean => line.trimStart().startsWith('|');

/** Makes look-alike spaces and quotes equal, and keeps every offset. */
export const folded = (text: string): string =>
  text
    .replace(/[\u00a0\u2002-\u200a\u3000\t]/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');

/** As `linesOf`, but each table that is not one of those that `old` has rows of is one line, with its breaks. */
export function linesAndTables(text: string, old: string[]): string[] {
  const known = new Set(old.filter(isRow).map((line) => splitRow(line).join()));
  const blocks = text.split(/((?:^[ \t]*\|.*(?:\n|$))+)/m);
  const isKnown = (block: string) => linesOf(block).some((line) => isRow(line) && known.has(splitRow(line).join()));
  const rewritten = known.size > 0 && !blocks.some(isKnown) ? blocks[1] : undefined;
  return blocks.flatMap((block) =>
    isRow(block) && isRule(block.split('\n')[1] ?? '') && !isKnown(block) && block !== rewritten
      ? block.trim()
      : linesOf(block),
  );
}
