import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Splice } from '../../workspace/splice.ts';
import { withLineFeeds } from '../../workspace/text.ts';
import { closestText } from './closest-text.ts';
import { lineEndAt, withLineEndsOf } from './line-ends.ts';
import { nearMiss } from './near-miss.ts';

export interface EditPlan {
  splices: Splice[];
  /** How the request was mended, if it had to be. */
  repair?: string;
}

const LINE_NUMBER = /^ *\d+(?:\t|→|: ?| ?\| ?|$)/gm;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '', '"': '"', '\\': '\\' };

/** Slips that spoil both strings alike. */
const SLIPS = [
  {
    repair: 'Removed the line numbers that were pasted into the edit.',
    made: (old: string) => old.match(LINE_NUMBER)?.length === old.replace(/\n$/, '').split('\n').length,
    mend: (text: string) => text.replace(LINE_NUMBER, ''),
  },
  {
    repair: 'Read the edit’s \\n as line ends.',
    made: (old: string) => !old.includes('\n') && old.includes('\\n'),
    mend: (text: string) => text.replace(/\\([ntr"\\])/g, (_, letter: string) => ESCAPES[letter] as string),
  },
  {
    repair: 'The file has no line end after its last line.',
    made: (old: string, text: string) => old.endsWith('\n') && withLineFeeds(text).endsWith(old.slice(0, -1)),
    mend: (text: string) => text.replace(/\n$/, ''),
  },
];

const SPACING = 'The text differed from the file’s in spacing, quotes or Unicode form; the file’s own were kept.';

/** Where and how `text` changes. Throws a `Failure` that says what to send instead. */
export function planEdit(
  text: string,
  request: { old: string; replacement: string; all: boolean; repair: boolean },
): EditPlan {
  const [old, replacement] = [withLineFeeds(request.old), withLineFeeds(request.replacement)];
  if (old === replacement) throw new Failure('bad-arguments', 'old_string and new_string are the same.');
  const splices = exactSplices(text, old, replacement, request.all);
  if (splices.length > 0) return { splices };
  if (text.length > LIMITS.nearMissCharacters) throw new Failure('not-found', 'old_string is not in the file.');
  const mended = request.repair ? mendedPlan(text, old, replacement) : undefined;
  if (mended) return mended;
  const closest = closestText(withLineFeeds(text).split('\n'), old);
  const hint = closest
    ? `The closest text starts at line ${closest.line}. Copy from it exactly:\n${closest.text}`
    : 'Read the file, and copy the text exactly.';
  throw new Failure('not-found', `old_string is not in the file. ${hint}`);
}

function mendedPlan(text: string, old: string, replacement: string): EditPlan | undefined {
  const near = nearMiss(text, old, replacement);
  if (near) return { splices: [near], repair: SPACING };
  for (const { repair, made, mend } of SLIPS) {
    if (!made(old, text) || mend(old).trim() === '') continue;
    const [exact] = exactSplices(text, mend(old), mend(replacement), false);
    const splice = exact ?? nearMiss(text, mend(old), mend(replacement));
    if (splice) return { splices: [splice], repair };
  }
  return undefined;
}

/** Matches across kinds of line end. */
function exactSplices(text: string, old: string, replacement: string, all: boolean): Splice[] {
  const plain = withLineFeeds(text);
  const starts: number[] = [];
  for (let at = plain.indexOf(old); at >= 0; at = plain.indexOf(old, at + (all ? old.length : 1))) starts.push(at);
  if (starts.length > 1 && !all) {
    const lines = new Set(starts.slice(0, 8).map((start) => lineNumberAt(plain, start)));
    throw new Failure(
      'bad-arguments',
      `old_string occurs ${starts.length} times (at line ${[...lines].join(', ')}). Include more of the text around it, or set replace_all.`,
    );
  }
  let dropped = 0;
  let pair = text.indexOf('\r\n');
  const inText = (position: number) => {
    for (; pair >= 0 && pair < position + dropped; pair = text.indexOf('\r\n', pair + 2)) dropped++;
    return position + dropped;
  };
  return starts.map((at) => {
    const [start, end] = [inText(at), inText(at + old.length)];
    if (old.includes('\n')) return { start, end, text: withLineEndsOf(text.slice(start, end), replacement) };
    return { start, end, text: replacement.replaceAll('\n', () => lineEndAt(text, start)) };
  });
}

export const lineNumberAt = (text: string, position: number): number =>
  withLineFeeds(text.slice(0, position)).split('\n').length;
