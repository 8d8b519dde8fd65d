import type { RE2JS } from 're2js';
import { Failure } from '../../agent/failure.ts';
import { type Pattern, parsePattern } from './pattern.ts';

export interface Matcher {
  literals: string[][];
  /** Where the first `most` matching lines start. */
  lines(text: string, most: number): Promise<number[]>;
}

/** The worker hears nothing, not even Stop, while it searches one file. */
const MOST_MS_FOR_A_FILE = 5000;

export const escapePattern = (literal: string): string => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const tooSlow = () =>
  new Failure('time-out', 'The search took too long. Use a simpler pattern, or narrow it with path or glob.');

export const lineStart = (text: string, position: number): number =>
  position === 0 ? 0 : text.lastIndexOf('\n', position - 1) + 1;

export function lineEnd(text: string, position: number): number {
  const end = text.indexOf('\n', position);
  return end < 0 ? text.length : end;
}

/**
 * The browser's engine is the fastest, but nothing can interrupt it. So it only gets text that is short enough for the
 * pattern to end soon, whatever it holds. Longer text goes to RE2, whose time grows in step with the length.
 */
export function createMatcher(written: string, options: { ignoreCase: boolean; multiline: boolean }): Matcher {
  const pattern = parsePattern(written, options.ignoreCase);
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

/** Finds the lines that are worth testing, far faster than the pattern could. */
function finderFor({ literals, flags }: Pattern): RegExp | undefined {
  const longest = literals.map((all) => all.toSorted((one, other) => other.length - one.length)[0]);
  if (!longest.every((literal) => literal !== undefined)) return undefined;
  return new RegExp([...new Set(longest)].map(escapePattern).join('|'), `${flags}g`);
}

function lineByLine(pattern: Pattern, linearEngine: () => Promise<RE2JS>): Matcher['lines'] {
  const native = new RegExp(pattern.source, `${pattern.flags}s`);
  const finder = finderFor(pattern);
  return async (text, most) => {
    const deadline = performance.now() + MOST_MS_FOR_A_FILE;
    const starts: number[] = [];
    let linear: RE2JS | undefined;
    for (let start = 0, tested = 1; start < text.length && starts.length < most; tested++) {
      if (finder) {
        finder.lastIndex = start;
        if (!finder.test(text)) break;
        start = lineStart(text, finder.lastIndex - 1);
      }
      const end = lineEnd(text, start);
      const line = text.slice(start, end);
      const safe = line.length <= pattern.safeLength;
      if (!safe) linear ??= await linearEngine();
      if ((safe ? native : linear)?.test(line)) starts.push(start);
      if ((line.length > pattern.safeLength / 8 || tested % 256 === 0) && performance.now() > deadline) throw tooSlow();
      start = end + 1;
    }
    return starts;
  };
}

function acrossLines(pattern: Pattern, linearEngine: () => Promise<RE2JS>): Matcher['lines'] {
  const native = new RegExp(pattern.source, `${pattern.flags}gms`);
  const finder = finderFor(pattern);
  return async (text, most) => {
    if (finder && text.search(finder) < 0) return [];
    const deadline = performance.now() + MOST_MS_FOR_A_FILE;
    const matches = text.length <= pattern.safeLength ? text.matchAll(native) : (await linearEngine()).matchAll(text);
    const starts: number[] = [];
    let start = 0;
    for (const match of matches as Iterable<RegExpExecArray>) {
      const last = Math.min(text.length - 1, match.index + Math.max(0, match[0].length - 1));
      if (match.index > start) start = lineStart(text, match.index);
      for (; start <= last; start = lineEnd(text, start) + 1) starts.push(start);
      if (starts.length >= most) break;
      if (performance.now() > deadline) throw tooSlow();
    }
    return starts.slice(0, most);
  };
}
