import { Failure } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import type { FileText } from '../agent/ports/files.ts';
import type { PatternFacts } from './pattern-facts.ts';

/** Where the first `most` matching lines start. */
export type FindLines = (text: string, most: number, spans?: FileText['spans']) => Promise<number[]>;

const BREATH_MS = 50;
const LONGEST_RUN = 10_000;

/** Gives a check that throws once a file has taken too long. */
export function startFileClock(): () => void {
  const deadline = performance.now() + LIMITS.searchedFileMs;
  return () => {
    if (performance.now() > deadline)
      throw new Failure('time-out', 'The search took too long. Use a simpler pattern, or narrow it with path or glob.');
  };
}

/** Gives a pause to await between files. Now and then it lets the worker hear Stop, and serve the screen. */
export function breather(): () => Promise<void> | undefined {
  let breathed = performance.now();
  return () => {
    if (performance.now() - breathed < BREATH_MS) return undefined;
    return new Promise((resolve) => setTimeout(resolve)).then(() => {
      breathed = performance.now();
    });
  };
}

export const lineStart = (text: string, position: number, end = '\n'): number =>
  position === 0 ? 0 : text.lastIndexOf(end, position - 1) + 1;

export function lineEnd(text: string, position: number, end = '\n'): number {
  const found = text.indexOf(end, position);
  return found < 0 ? text.length : found;
}

/** Finds the places that are worth testing, far faster than the pattern could. */
export function finderFor({ clue, flags }: PatternFacts): RegExp | undefined {
  // Plain characters match the same without Unicode mode, in which the engine cannot skip ahead through wide text.
  const isPlain = flags === 'u' && /^(?:\\u(?!d[89a-f])[0-9a-f]{4}|\|)*$/.test(clue ?? '');
  return clue ? new RegExp(clue, `${isPlain ? '' : flags}gs`) : undefined;
}

/**
 * A match lies within a run of the pattern's alphabet around its clue, and in minified code such runs are short though
 * the line is long. Gives a test that tries only those, and that is undefined where one is too long as well.
 */
function runByRun(pattern: PatternFacts, finder: RegExp) {
  const { source, flags, alphabet, safeLength } = pattern;
  const here = new RegExp(source, `${flags}sy`);
  const most = `{0,${Math.min(Math.ceil(safeLength), LONGEST_RUN)}}`;
  const around = new RegExp(`(?<=(${alphabet}${most}))${alphabet}${most}`, `${flags}sy`);
  return (line: string, checkClock: () => void): boolean | undefined => {
    finder.lastIndex = 0;
    for (let found = finder.exec(line); found; found = finder.exec(line)) {
      around.lastIndex = found.index;
      const from = found.index - (around.exec(line)?.[1]?.length ?? 0);
      const to = around.lastIndex;
      if (to - from >= Math.min(safeLength, LONGEST_RUN) || to <= found.index) return undefined;
      for (let start = from; start < to; start++) {
        here.lastIndex = start;
        if (here.test(line)) return true;
      }
      checkClock();
      finder.lastIndex = to;
    }
    return false;
  };
}

/**
 * The browser's engine is the fastest, but nothing can interrupt it. So it only gets lines that are short enough for
 * the pattern to end soon, whatever they hold. Longer ones go to what `forLongLines` gives.
 */
export function lineByLine(
  pattern: PatternFacts,
  forLongLines: () => Promise<{ test(line: string): boolean }>,
): FindLines {
  const native = new RegExp(pattern.source, `${pattern.flags}s`);
  const finder = finderFor(pattern);
  let inRuns: ReturnType<typeof runByRun> | undefined;
  return async (whole, most, spans = [[0, whole.length]]) => {
    const checkClock = startFileClock();
    const starts: number[] = [];
    let tested = 0;
    for (const [from, to] of spans) {
      const text = whole.slice(from, to);
      for (let start = 0; start < text.length && starts.length < most; ) {
        if (finder) {
          finder.lastIndex = start;
          const found = finder.exec(text);
          if (!found) break;
          start = lineStart(text, found.index);
        }
        const end = lineEnd(text, start);
        const line = text.slice(start, end);
        const isShort = line.length <= pattern.safeLength;
        if (!isShort && finder) inRuns ??= runByRun(pattern, finder);
        const matches = isShort ? native.test(line) : inRuns?.(line, checkClock);
        if (matches ?? (await forLongLines()).test(line)) starts.push(from + start);
        if (line.length > pattern.safeLength / 8 || ++tested % 256 === 0) checkClock();
        start = end + 1;
      }
    }
    return starts;
  };
}

/** The lines that start at `starts` and those around them, each once, numbered from 1. */
export function linesAround(text: string, starts: number[], before: number, after: number, end = '\n') {
  const lines: { number: number; start: number; line: string }[] = [];
  let [position, number] = [0, 1];
  for (const start of starts) {
    let from = start;
    for (let count = 0; count < before && from > position; count++) from = lineStart(text, from - 1, end);
    for (; position < from; number++) position = lineEnd(text, position, end) + 1;
    let to = start;
    for (let count = 0; count < after && to < text.length; count++) to = lineEnd(text, to, end) + 1;
    for (; position <= to && position < text.length; number++) {
      const line = text.slice(position, lineEnd(text, position, end));
      lines.push({ number, start: position, line });
      position += line.length + 1;
    }
  }
  return lines;
}
