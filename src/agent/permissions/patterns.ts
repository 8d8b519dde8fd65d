import { nameOf, WORKSPACE } from '../paths.ts';

/**
 * Whether `items` fits `pattern`, where `ANY` stands for any run of items. It goes back only to the last `ANY`, so no
 * rule and no input can make it take longer than the product of their lengths, as they could a regular expression.
 */
function fits<Part, Item>(
  pattern: (Part | typeof ANY)[],
  items: ArrayLike<Item>,
  same: (part: Part, item: Item) => boolean,
): boolean {
  let at = 0;
  let item = 0;
  let retry: [number, number] | undefined;
  while (item < items.length) {
    const part = pattern[at];
    if (part === ANY) retry = [++at, item];
    else if (part !== undefined && same(part, items[item] as Item)) {
      at++;
      item++;
    } else if (retry) [at, item] = [retry[0], ++retry[1]];
    else return false;
  }
  return pattern.slice(at).every((part) => part === ANY);
}

const ANY = Symbol('any');

export type Match = (text: string) => boolean;

/** `*` stands for any text. */
export function wildcard(pattern: string): Match {
  const parts = pattern.split('').map((letter) => (letter === '*' ? ANY : letter));
  const start = pattern.split('*', 1)[0] as string;
  return (text) => text.startsWith(start) && fits(parts, text, (letter, other) => letter === other);
}

/** `ls:*` and `ls *` stop at a word's end, so they fit `ls` and `ls -l` but not `lsof`. Quotes are the shell's. */
export function commandPattern(pattern: string): Match {
  const plain = pattern.normalize().trim().replace(/:\*$/, ' *');
  const spellings = [...new Set([plain, plain.replace(/["']/g, '')])];
  const matches = spellings.flatMap((each) => (each.endsWith(' *') ? [each, each.slice(0, -2)] : [each])).map(wildcard);
  return (line) => matches.some((match) => match(line));
}

/** A command as rules see it: `/bin/rm` is `rm`. */
export function commandLine([program = '', ...words]: string[]): string {
  return [/^(\/usr)?(\/local)?\/s?bin\/[^/]+$/.test(program) ? nameOf(program) : program, ...words]
    .join(' ')
    .normalize();
}

function segmentPattern(segment: string): Match {
  const parts = (segment.match(/\\.|\[[!^]?[^\]]{1,255}\]|./gsu) ?? []).map((token) => {
    if (token === '*') return ANY;
    if (token === '?') return () => true;
    if (token.length < 3 || token[0] !== '[') return (letter: string) => letter === token.replace(/^\\(?=.)/s, '');
    const [, negated, members = ''] = /^\[([!^]?)(.+)\]$/s.exec(token) ?? [];
    const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)];
    return (letter: string) =>
      ranges.some(([, from = '', to = from]) => from <= letter && letter <= to) !== Boolean(negated);
  });
  // A name such as `[id].tsx` is usually meant as it is written.
  if (!/[*?[\\]/.test(segment)) return (name) => name === segment;
  return (name) => name === segment || fits(parts, [...name], (holds, letter) => holds(letter));
}

/** A path meets every rule in turn, and is folded once for all of them. */
function keepingLast(fold: (text: string) => string) {
  let [given, folded] = ['', ''];
  return (text: string): string => {
    if (text !== given) [given, folded] = [text, fold(text)];
    return folded;
  };
}

const composed = keepingLast((text) => text.normalize());
const caseless = keepingLast((text) => text.normalize().toLowerCase());

/**
 * A gitignore pattern over short paths: it fits a path and all that is under it. A `broad` pattern, as deny and ask
 * rules are, ignores letter case, since many disks do, and fits `src/**` at any depth.
 */
export function pathPattern(pattern: string, broad: boolean): Match {
  const fold = broad ? caseless : composed;
  const spelled = fold(pattern.trim().replace(/\\(?=[\p{L}\p{N}_.]|\*\*)/gu, '/'));
  const relative = spelled.replace(new RegExp(`^/?${WORKSPACE}(?=/|$)`), '/.');
  // Nothing in a tab has a home directory, and the folder has no place on the disk.
  if (relative.startsWith('~/') || (relative.startsWith('//') && !relative.startsWith('//*'))) return () => false;
  const segments = relative.split('/').filter((segment) => segment && segment !== '.');
  const anchored = /^\.?\//.test(relative) || (segments.length > 1 && !broad);
  const parts = segments.map((segment) => (segment === '**' ? ANY : segmentPattern(segment)));
  const whole = [...(anchored ? [] : [ANY]), ...parts, ANY] as (Match | typeof ANY)[];
  const pieces = segments.filter((segment) => !/[[\\]/.test(segment)).flatMap((segment) => segment.split(/[*?]/));
  const literal = pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), '');
  return (path) => {
    const folded = fold(path);
    return folded.includes(literal) && fits(whole, folded.split('/'), (match, name) => match(name));
  };
}

/** `*.a.com` fits the subdomains of a.com, and not a.com itself. */
export function domainPattern(pattern: string): Match {
  const match = wildcard(pattern.trim().toLowerCase().replace(/\.$/, ''));
  return (address) => URL.canParse(address) && match(new URL(address).hostname.replace(/\.$/, ''));
}

/** A path as a pattern that fits it alone. */
export const literalPattern = (path: string): string => path.replace(/[*?[\\]/g, '[$&]');
