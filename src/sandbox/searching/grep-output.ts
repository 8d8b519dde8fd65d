// What grep prints for one input. The shell and the index find its lines in their own ways, and both print here.
import { linesAround } from '../../workspace/find-lines.ts';

export interface GrepQuery {
  /** Global, for one line. */
  pattern: RegExp;
  inverted: boolean;
  /** How many lines of an input are taken. */
  most: number;
  lineEnd: '\n' | '\0';
  prints: 'nothing' | 'matching-files' | 'other-files' | 'counts' | 'matches' | 'lines';
  binary: 'text' | 'skipped' | 'named';
  before: number;
  after: number;
  labelled: boolean;
  numbered: boolean;
  nullAfterLabel: boolean;
}

export interface GrepOutput {
  matched: boolean;
  /** Of neighbouring lines. */
  groups: string[];
  note?: string;
  failed?: boolean;
}

export const NO_OUTPUT: GrepOutput = { matched: false, groups: [] };

/** `starts` are those of the lines that were taken. */
export function grepOutput(text: string, starts: number[], label: string, query: GrepQuery): GrepOutput {
  const { prints, binary, labelled, lineEnd } = query;
  if (binary === 'skipped' && text.includes('\0')) return NO_OUTPUT;
  const matched = starts.length > 0;
  const named = (mark: string) => label + (query.nullAfterLabel ? '\0' : mark);
  if (prints === 'counts') return { matched, groups: [`${labelled ? named(':') : ''}${starts.length}\n`] };
  if (prints === (matched ? 'matching-files' : 'other-files')) return { matched, groups: [named('\n')] };
  if (!matched || (prints !== 'lines' && prints !== 'matches')) return { matched, groups: [] };
  if (binary === 'named' && text.includes('\0'))
    return { matched, groups: [], note: `grep: ${label}: binary file matches\n` };

  const groups: string[] = [];
  let [next, taken] = [0, 0];
  for (const { number, start, line } of linesAround(text, starts, query.before, query.after, lineEnd)) {
    if (number > next) groups.push('');
    next = number + 1;
    const mark = start === starts[taken] ? ':' : '-';
    if (mark === ':') taken++;
    const prefix = (labelled ? named(mark) : '') + (query.numbered ? number + mark : '');
    for (const part of prints === 'matches' ? (line.match(query.pattern) ?? []).filter(Boolean) : [line])
      groups[groups.length - 1] += prefix + part + lineEnd;
  }
  return { matched, groups };
}
