import { nameOf } from '../agent/paths.ts';

/** Decomposed, so that a Hangul syllable still being typed, or its first consonant alone, matches. */
const plain = (text: string): string => text.normalize('NFKD').toLowerCase();

/** How many characters are skipped between those of `query`, taken in order. */
function gapsIn(text: string, query: string): number {
  let first = -1;
  let at = -1;
  for (let index = 0; index < query.length; index++) {
    at = text.indexOf(query.charAt(index), at + 1);
    if (at < 0) return Infinity;
    if (first < 0) first = at;
  }
  return at - first + 1 - query.length;
}

/** Lower is better: the start of the name, inside it, inside the path, then scattered in either. */
function rankOf(path: string, query: string): number {
  const name = nameOf(path);
  const inOnePiece = [name.startsWith(query), name.includes(query), path.includes(query)].indexOf(true);
  return inOnePiece >= 0 ? inOnePiece : Math.min(3 + gapsIn(name, query), 20 + gapsIn(path, query));
}

/** The paths that best fit what was typed, shorter ones first among equals. */
export function rankPaths(paths: string[], typed: string, limit: number): string[] {
  const query = plain(typed.replaceAll('\\', '/'));
  return paths
    .map((path) => ({ path, rank: rankOf(plain(path), query) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((one, other) => one.rank - other.rank || one.path.length - other.path.length)
    .slice(0, limit)
    .map(({ path }) => path);
}
