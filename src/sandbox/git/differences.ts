import { toLatin1 } from '../../agent/bytes.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { encodeText } from '../byte-text.ts';
import { groupBy } from './group-by.ts';
import type { Pathspec } from './pathspec.ts';
import { type Repository, type Snapshot, SUBMODULE, type Version } from './repository.ts';

export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
  /** For a rename: the old path, and how alike the two are, in percent. */
  renamed?: { from: string; similarity: number };
}

/** A version's bytes. None for a file that a read rule guards, or that cannot be read. */
export type Reader = (path: string, version: Version) => Promise<Bytes | undefined>;

/** Past this many pairs, only files that moved unchanged count as renamed. */
const MOST_PAIRS = 2500;
const LEAST_SIMILARITY = 50;

export const readerOf =
  (repository: Repository, loose?: Map<string, Bytes>): Reader =>
  async (path, { oid, mode }) => {
    if (mode === SUBMODULE) return encodeText(`Subproject commit ${oid}\n`);
    if (oid.startsWith('?') || (await repository.invocation.files.isGuarded(repository.absolute(path))))
      return undefined;
    return loose?.get(oid) ?? repository.blob(oid);
  };

export const letterOf = ({ before, after, renamed }: Difference): string =>
  renamed ? 'R' : !before ? 'A' : after ? 'M' : 'D';

export function differences(before: Snapshot, after: Snapshot, pathspec: Pathspec): Difference[] {
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter((path) => pathspec(path)).sort();
  return paths
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter((pair) => pair.before?.oid !== pair.after?.oid || pair.before?.mode !== pair.after?.mode);
}

/** How many bytes each distinct line takes up. */
function weights(bytes: Bytes | undefined): Map<string, number> {
  const weight = new Map<string, number>();
  for (const line of bytes ? toLatin1(bytes).split(/(?<=\n)/) : [])
    weight.set(line, (weight.get(line) ?? 0) + line.length);
  return weight;
}

function similarityOf(one: Map<string, number>, other: Map<string, number>): number {
  const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);
  const shared = sum([...one].map(([line, weight]) => Math.min(weight, other.get(line) ?? 0)));
  return Math.floor((100 * shared) / Math.max(1, sum(one.values()), sum(other.values())));
}

export async function withRenames(all: Difference[], read: Reader): Promise<Difference[]> {
  const gone = new Set(all.filter(({ after }) => !after));
  const renames = new Map<Difference, Difference | undefined>();
  const pair = (old: Difference, added: Difference, similarity: number) => {
    gone.delete(old);
    renames.set(old, undefined).set(added, { ...added, before: old.before, renamed: { from: old.path, similarity } });
  };
  const unpaired = () => all.filter((difference) => !difference.before && !renames.has(difference));
  const byContent = groupBy(gone, ({ before }) => before?.oid);
  for (const added of unpaired()) {
    const old = byContent.get(added.after?.oid)?.shift();
    if (old) pair(old, added, 100);
  }
  const pairs = gone.size * unpaired().length;
  if (pairs > 0 && pairs <= MOST_PAIRS) {
    const weigh = async (one: Difference) =>
      [one, weights(await read(one.path, (one.before ?? one.after) as Version))] as const;
    const [olds, news] = [await Promise.all([...gone].map(weigh)), await Promise.all(unpaired().map(weigh))];
    const scored = olds.flatMap(([old, was]) =>
      news.map(([added, is]) => ({ old, added, score: similarityOf(was, is) })),
    );
    for (const { old, added, score } of scored.sort((a, b) => b.score - a.score))
      if (score >= LEAST_SIMILARITY && gone.has(old) && !renames.has(added)) pair(old, added, score);
  }
  return all.flatMap((difference) => (renames.has(difference) ? (renames.get(difference) ?? []) : difference));
}
