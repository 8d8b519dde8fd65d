// Differences as git prints them.
import { structuredPatch } from 'diff';
import { decodeText } from '../byte-text.ts';
import type { Parsed } from '../shell/options.ts';
import { type Difference, letterOf, type Reader, withRenames } from './differences.ts';
import { isBinary } from './line-ends.ts';
import { abbreviated } from './revisions.ts';

export const PATCH_OPTIONS = [
  ...['p u patch', 's no-patch', 'stat', 'shortstat', 'numstat', 'name-only', 'name-status', 'U unified ='],
  ...['diff-filter =', 'no-renames', 'z', 'M find-renames no-color color no-ext-diff'],
];
const SUMMARIES = ['stat', 'shortstat', 'numstat', 'name-only', 'name-status'];
/** Two versions that are further apart are shown as one replaced by the other, since the search is quadratic. */
const MOST_EDITS = 5000;
const STAT_WIDTH = 80;

interface Compared extends Difference {
  hunks: string;
  added: number;
  removed: number;
  /** Why there are no hunks. */
  opaque?: 'guarded' | { sizes: number[] };
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const asksForPatch = (options: Parsed): boolean => ['p', 'U', ...SUMMARIES].some(options.has);

function hunksOf(before: string, after: string, context: number) {
  const diff = (one: string, other: string, maxEditLength = Number.POSITIVE_INFINITY) =>
    structuredPatch('', '', one, other, '', '', { context, maxEditLength })?.hunks;
  const whole = (text: string, sign: string) => {
    const lines = text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
      : [];
    return { count: lines.length, lines: /[^\n]$/.test(text) ? [...lines, '\\ No newline at end of file'] : lines };
  };
  const found = before && after ? diff(before, after, MOST_EDITS) : undefined;
  if (found || before === after) return found ?? [];
  const [old, now] = [whole(before, '-'), whole(after, '+')];
  return [{ oldStart: 1, oldLines: old.count, newStart: 1, newLines: now.count, lines: [...old.lines, ...now.lines] }];
}

async function compare(difference: Difference, read: Reader, context: number): Promise<Compared> {
  const { path, before, after, renamed } = difference;
  const nothing = { ...difference, hunks: '', added: 0, removed: 0 };
  if (before?.oid === after?.oid) return nothing;
  const [old, now] = [
    before ? await read(renamed?.from ?? path, before) : new Uint8Array(),
    after ? await read(path, after) : new Uint8Array(),
  ];
  if (!old || !now) return { ...nothing, opaque: 'guarded' };
  if (isBinary(old) || isBinary(now)) return { ...nothing, opaque: { sizes: [old.length, now.length] } };
  const oldText = decodeText(old);
  const oldLines = oldText.split('\n');
  const span = (start: number, count: number) => (count === 1 ? start : `${count === 0 ? start - 1 : start},${count}`);
  const hunks = hunksOf(oldText, decodeText(now), context);
  const texts = hunks.map((hunk) => {
    const heading = oldLines.findLast((line, at) => at < hunk.oldStart - 1 && /^[A-Za-z_$]/.test(line)) ?? '';
    const header = `@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@ ${heading.slice(0, 80)}`;
    return `${header.trimEnd()}\n${hunk.lines.join('\n')}\n`;
  });
  const count = (sign: string) => hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  return { ...difference, hunks: texts.join(''), added: count('+'), removed: count('-') };
}

function patchOf({ path, before, after, renamed, hunks, opaque }: Compared): string {
  const from = renamed?.from ?? path;
  const lines = [`diff --git a/${from} b/${path}`];
  const sameMode = before?.mode === after?.mode;
  if (!before) lines.push(`new file mode ${after?.mode}`);
  else if (!after) lines.push(`deleted file mode ${before.mode}`);
  else if (!sameMode) lines.push(`old mode ${before.mode}`, `new mode ${after.mode}`);
  if (renamed) lines.push(`similarity index ${renamed.similarity}%`, `rename from ${from}`, `rename to ${path}`);
  const oids = [before, after].map((version) => abbreviated(version?.oid ?? '0000000')).join('..');
  const [old, now] = [before ? `a/${from}` : '/dev/null', after ? `b/${path}` : '/dev/null'];
  if (opaque === 'guarded') lines.push('Not shown: a rule guards this file, or it needs a filter such as Git LFS.');
  else if (before?.oid !== after?.oid) lines.push(`index ${oids}${sameMode ? ` ${after?.mode}` : ''}`);
  if (typeof opaque === 'object') lines.push(`Binary files ${old} and ${now} differ`);
  if (hunks)
    lines.push(...[`--- ${old}`, `+++ ${now}`].map((line) => (line.slice(4).includes(' ') ? `${line}\t` : line)));
  return `${lines.join('\n')}\n${hunks}`;
}

const titleOf = ({ path, renamed }: Difference): string => (renamed ? `${renamed.from} => ${path}` : path);

function totalOf(all: Compared[]): string {
  const [added = 0, removed = 0] = (['added', 'removed'] as const).map((key) =>
    all.reduce((sum, one) => sum + one[key], 0),
  );
  const parts = [`${plural(all.length, 'file')} changed`];
  if (added > 0 || removed === 0) parts.push(`${plural(added, 'insertion')}(+)`);
  if (removed > 0 || added === 0) parts.push(`${plural(removed, 'deletion')}(-)`);
  return ` ${parts.join(', ')}\n`;
}

function chartOf(all: Compared[]): string {
  const most = (measure: (one: Compared) => number) => all.reduce((high, one) => Math.max(high, measure(one)), 0);
  const titleWidth = most((one) => titleOf(one).length);
  const largest = most(({ added, removed }) => added + removed);
  const countWidth = Math.max(
    String(largest).length,
    most(({ opaque }) => (opaque ? 3 : 0)),
  );
  const room = Math.max(10, STAT_WIDTH - titleWidth - countWidth - 6);
  const bar = (sign: string, count: number) => sign.repeat(Math.ceil(count * Math.min(1, room / largest)));
  const rows = all.map((one) => {
    const { added, removed, opaque } = one;
    const counted = `${String(added + removed).padStart(countWidth)} ${bar('+', added)}${bar('-', removed)}`.trimEnd();
    const detail = typeof opaque === 'object' ? `Bin ${opaque.sizes.join(' -> ')} bytes` : (opaque ?? counted);
    return ` ${titleOf(one).padEnd(titleWidth)} | ${detail}\n`;
  });
  return rows.join('');
}

/** A patch, unless the options ask for a summary. */
export async function describe(
  found: Difference[],
  read: Reader,
  options: Pick<Parsed, 'has' | 'last'>,
): Promise<string> {
  const filter = options.last('diff-filter');
  const passes = (letter: string) =>
    !filter || (/[a-z]/.test(filter) ? !filter.includes(letter.toLowerCase()) : filter.includes(letter));
  const all = (options.has('no-renames') ? found : await withRenames(found, read)).filter((one) =>
    passes(letterOf(one)),
  );
  const [gap, end] = options.has('z') ? ['\0', '\0'] : ['\t', '\n'];
  if (all.length === 0 || options.has('s')) return '';
  if (options.has('name-only')) return all.map(({ path }) => path + end).join('');
  if (options.has('name-status')) {
    const fields = (one: Difference) =>
      one.renamed ? [`R${String(one.renamed.similarity).padStart(3, '0')}`, one.renamed.from] : [letterOf(one)];
    return all.map((one) => [...fields(one), one.path].join(gap) + end).join('');
  }
  const compared: Compared[] = [];
  for (const one of all) compared.push(await compare(one, read, Number(options.last('U') ?? 3)));
  let summary = '';
  if (options.has('numstat'))
    summary += compared
      .map((one) => `${one.opaque ? '-\t-' : `${one.added}\t${one.removed}`}\t${titleOf(one)}${end}`)
      .join('');
  if (options.has('stat')) summary += chartOf(compared);
  if (options.has('stat') || options.has('shortstat')) summary += totalOf(compared);
  if (summary && !options.has('p')) return summary;
  return (summary && `${summary}\n`) + compared.map(patchOf).join('');
}
