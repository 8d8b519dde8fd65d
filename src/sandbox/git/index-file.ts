import { GitIndexManager } from 'isomorphic-git/managers';
import { FileSystem } from 'isomorphic-git/models';
import { ancestorsOf } from '../../agent/paths.ts';
import { fatal, type Repository, type Snapshot, type Version } from './repository.ts';

/** An entry of the index. `size` and `modified` are of the file as it was in the folder, line ends included. */
export interface Tracked extends Version {
  size: number;
  modified: number;
  /** git is told not to look at the file, as in a sparse checkout. */
  unwatched: boolean;
  /** Marked by `git add -N`. */
  intended: boolean;
  /** For a conflict, git's two letters for it. */
  conflict?: string;
}

export type Index = Map<string, Tracked>;

/** By which of the base, ours and theirs exist. */
const CONFLICTS: Record<string, string> = { 1: 'DD', 2: 'AU', 12: 'UD', 3: 'UA', 13: 'DU', 23: 'AA', 123: 'UU' };

interface GitIndex {
  entries: (Record<'mode' | 'size' | 'mtimeSeconds' | 'mtimeNanoseconds', number> & {
    path: string;
    oid: string;
    flags: { stage: number; assumeValid: boolean; skipWorktree?: boolean; intentToAdd?: boolean };
    stages: unknown[];
  })[];
  has(entry: { filepath: string }): boolean;
  delete(entry: { filepath: string }): void;
  insert(entry: { filepath: string; oid: string; stats: Record<string, number> }): void;
}

async function withIndex<Result>(repository: Repository, work: (index: GitIndex) => Result): Promise<Result> {
  const { fs, gitdir } = repository.git;
  const names = await repository.invocation.files.list(gitdir);
  if (names.some(({ name }) => name.startsWith('sharedindex.'))) throw fatal('a split index is not supported here.');
  return GitIndexManager.acquire({ fs: new FileSystem(fs), gitdir, cache: {} }, (index) =>
    work(index as unknown as GitIndex),
  );
}

export const readIndex = (repository: Repository): Promise<Index> =>
  withIndex(repository, ({ entries }) => {
    if (entries.some(({ path }) => path.endsWith('/'))) throw fatal('a sparse index is not supported here.');
    const tracked = entries.map(({ path, oid, mode, size, flags, stages, ...times }): [string, Tracked] => [
      path,
      {
        oid,
        mode: mode.toString(8),
        size,
        modified: times.mtimeSeconds * 1000 + Math.floor(times.mtimeNanoseconds / 1e6),
        unwatched: flags.assumeValid || flags.skipWorktree === true,
        intended: flags.intentToAdd === true,
        conflict: flags.stage > 0 ? CONFLICTS[Object.keys(stages).join('')] : undefined,
      },
    ]);
    return new Map(tracked);
  });

/** What a commit would hold. */
export const staged = (index: Index): Snapshot =>
  new Map([...index].filter(([, { intended }]) => !intended).map(([path, { oid, mode }]) => [path, { oid, mode }]));

/** With no time, git compares the content at its next look. So it does with no size. */
export async function updateIndex(
  repository: Repository,
  updates: Map<string, (Version & { size?: number }) | undefined>,
): Promise<void> {
  if (updates.size === 0) return;
  if (await repository.has('index.lock'))
    throw fatal('.git/index.lock exists: another git is at work in this repository.');
  const never = {
    ctimeSeconds: 0,
    ctimeNanoseconds: 0,
    mtimeSeconds: 0,
    mtimeNanoseconds: 0,
    dev: 0,
    ino: 0,
    uid: 0,
    gid: 0,
  };
  await withIndex(repository, (index) => {
    const directories = new Set(index.entries.flatMap(({ path }) => ancestorsOf(path)));
    for (const [filepath, version] of updates) {
      const inTheWay = version ? [filepath, ...ancestorsOf(filepath)] : [filepath];
      for (const path of inTheWay) if (index.has({ filepath: path })) index.delete({ filepath: path });
      if (!version) continue;
      if (directories.has(filepath)) index.delete({ filepath });
      index.insert({
        filepath,
        oid: version.oid,
        stats: { ...never, mode: Number.parseInt(version.mode, 8), size: version.size ?? 0 },
      });
    }
  });
}
