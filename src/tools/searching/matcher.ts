import type { RE2JS } from 're2js';
import { Failure } from '../../agent/failure.ts';
import {
  type FindLines,
  finderFor,
  lineByLine,
  lineEnd,
  lineStart,
  startFileClock,
} from '../../workspace/find-lines.ts';
import { type Pattern, parsePattern } from './pattern.ts';

export interface Matcher {
  literals: string[][];
  lines: FindLines;
}

/** Text that is too long for the browser's engine goes to RE2, whose time grows in step with the length. */
export function createMatcher(written: string, options: { ignoreCase: boolean; multiline: boolean }): Matcher {
  const pattern = parsePattern(written, options);
  let linear: Promise<RE2JS> | undefined;
  const linearEngine = () => {
    linear ??= compileLinear(pattern, options.multiline);
    return linear;
  };
  const search = options.multiline ? acrossLines : lineByLine;
  return { literals: pattern.literals, lines: search(pattern, linearEngine) };
}

async function compileLinear({ plainSource, flags }: Pattern, multiline: boolean): Promise<RE2JS> {
  const { RE2JS } = await import('re2js');
  const options = (flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0) | (multiline ? RE2JS.DOTALL | RE2JS.MULTILINE : 0);
  try {
    return RE2JS.compile(RE2JS.translateRegExp(plainSource.replaceAll('{Script=', '{')), options);
  } catch {
    throw new Failure(
      'bad-arguments',
      'This pattern could take too long here. Write it without look-around and back-references, or with fewer repeats.',
    );
  }
}

function acrossLines(pattern: Pattern, linearEngine: () => Promise<RE2JS>): FindLines {
  const native = new RegExp(pattern.source, `${pattern.flags}gms`);
  const finder = finderFor(pattern);
  return async (text, most) => {
    if (finder && text.search(finder) < 0) return [];
    const checkClock = startFileClock();
    const matches = text.length <= pattern.safeLength ? text.matchAll(native) : (await linearEngine()).matchAll(text);
    const starts: number[] = [];
    let start = 0;
    for (const match of matches as Iterable<RegExpExecArray>) {
      const last = Math.min(text.length - 1, match.index + Math.max(0, match[0].length - 1));
      if (match.index > start) start = lineStart(text, match.index);
      for (; start <= last; start = lineEnd(text, start) + 1) starts.push(start);
      if (starts.length >= most) break;
      checkClock();
    }
    return starts.slice(0, most);
  };
}
