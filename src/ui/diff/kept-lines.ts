import { diffArrays } from 'diff';

/** A line's index in the old text and in the new. */
type Pair = [before: number, after: number];

/** The shortest edit takes time by the square of its length, so a longer one is looked for in pieces. */
const MOST_EDITS = 300;
const PATIENCE_MS = 200;

/** The longest run of the pairs, which are in the old text's order, that is in the new text's order too. */
function longestInOrder(pairs: Pair[]): Pair[] {
  type Link = { pair: Pair; previous?: Link };
  const ends: Link[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Link).pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { pair, previous: low > 0 ? ends[low - 1] : undefined };
  }
  const run: Pair[] = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.pair);
  return run.reverse();
}

/** The lines that each text has exactly once, as in git's patience diff. */
function landmarks(before: string[], after: string[]): Pair[] {
  const placesOf = (lines: string[]) => {
    const places = new Map<string, number>();
    for (const [index, line] of lines.entries()) places.set(line, places.has(line) ? -1 : index);
    return places;
  };
  const later = placesOf(after);
  const pairs: Pair[] = [];
  for (const [line, index] of placesOf(before)) {
    const other = later.get(line) ?? -1;
    if (index >= 0 && other >= 0) pairs.push([index, other]);
  }
  return longestInOrder(pairs);
}

/** Undefined if it takes more than the limits allow. */
function byShortestEdit(before: string[], after: string[], limits: { maxEditLength: number } | { timeout: number }) {
  const parts = diffArrays(before, after, limits);
  if (!parts) return undefined;
  const pairs: Pair[] = [];
  let [old, fresh] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (added) fresh += count;
    else if (removed) old += count;
    else for (let left = count; left > 0; left--) pairs.push([old++, fresh++]);
  }
  return pairs;
}

/**
 * The lines that stay as they are from one text to the other, in order. A stretch with too little in common to be
 * matched quickly is left out: to show it as replaced is still true.
 */
export function keptLines(before: string[], after: string[]): Pair[] {
  const few = byShortestEdit(before, after, { maxEditLength: MOST_EDITS });
  if (few) return few;
  const deadline = performance.now() + PATIENCE_MS;
  const pairs: Pair[] = [];
  let [old, fresh] = [0, 0];
  for (const mark of [...landmarks(before, after), [before.length, after.length] satisfies Pair]) {
    if (mark[0] > old && mark[1] > fresh) {
      const limits = { timeout: Math.max(1, deadline - performance.now()) };
      for (const pair of byShortestEdit(before.slice(old, mark[0]), after.slice(fresh, mark[1]), limits) ?? [])
        pairs.push([old + pair[0], fresh + pair[1]]);
    }
    pairs.push(mark);
    [old, fresh] = [mark[0] + 1, mark[1] + 1];
  }
  return pairs.slice(0, -1);
}
