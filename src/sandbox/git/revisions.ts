import { type CommitObject, expandOid, listRefs, readCommit } from 'isomorphic-git';
import { canonical } from '../file-names.ts';
import type { Parsed } from '../shell/options.ts';
import { type Pathspec, pathspecOf } from './pathspec.ts';
import { BRANCHES, fatal, type Repository } from './repository.ts';

export interface Commit extends CommitObject {
  oid: string;
}

export const abbreviated = (oid: string): string => oid.slice(0, 7);

export const unknownRevision = (word: string) =>
  fatal(`ambiguous argument '${word}': unknown revision or path not in the working tree.`);

/** The remote-tracking branch, such as `origin/main`. */
export async function upstreamOf(repository: Repository, branch: string | undefined): Promise<string | undefined> {
  const [remote, merge] = await Promise.all(
    ['remote', 'merge'].map((key) => repository.setting(`branch.${branch}.${key}`)),
  );
  return remote && merge?.replace(BRANCHES, remote === '.' ? '' : `${remote}/`);
}

/** The commit that `main`, `v1^2`, `HEAD~3`, `@{u}` or the start of an object name stands for. */
export async function findCommit(repository: Repository, revision: string): Promise<string | undefined> {
  const [, base, steps = ''] = /^([^~^]+)((?:[~^]\d*)*)(?:\^\{(?:commit)?\})?$/.exec(revision) ?? [];
  if (!base || base.includes('..')) return undefined;
  const upstream =
    /^(?:HEAD)?@\{u(?:pstream)?\}$/.test(base) && (await upstreamOf(repository, (await repository.head()).branch));
  let oid = await repository.resolve(upstream || (base === '@' ? 'HEAD' : base));
  if (!oid && /^[0-9a-f]{4,39}$/.test(base))
    oid = await expandOid({ ...repository.git, oid: base }).catch(() => undefined);
  oid &&= (await readCommit({ ...repository.git, oid }).catch(() => undefined))?.oid;
  for (const [, step, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = digits ? Number(digits) : 1;
    if (step === '^' && oid && count > 0) oid = (await repository.commit(oid)).parent[count - 1];
    for (let left = count; step === '~' && oid && left > 0; left--) oid = (await repository.commit(oid)).parent[0];
  }
  return oid;
}

export async function commitOf(repository: Repository, revision: string): Promise<string> {
  const oid = await findCommit(repository, revision);
  if (!oid) throw unknownRevision(revision);
  return oid;
}

/** Newest first. */
export async function* history(
  repository: Repository,
  tips: string[],
  { firstParent = false } = {},
): AsyncGenerator<Commit> {
  const shallow = (await repository.text('.git/shallow')) ?? '';
  const seen = new Set<string>();
  const queue: Commit[] = [];
  let next = tips;
  for (;;) {
    for (const oid of next) {
      if (seen.has(oid)) continue;
      seen.add(oid);
      const commit = await repository.commit(oid);
      queue.push({ ...commit, oid, parent: shallow.includes(oid) ? [] : commit.parent });
    }
    const newest = queue.sort((a, b) => b.committer.timestamp - a.committer.timestamp).shift();
    if (!newest) return;
    yield newest;
    next = firstParent ? newest.parent.slice(0, 1) : newest.parent;
  }
}

export async function ancestry(repository: Repository, tips: string[]): Promise<Set<string>> {
  const oids = new Set<string>();
  for await (const { oid } of history(repository, tips)) oids.add(oid);
  return oids;
}

async function mergeBase(repository: Repository, one: string, other: string): Promise<string> {
  const shared = await ancestry(repository, [one]);
  for await (const { oid } of history(repository, [other])) if (shared.has(oid)) return oid;
  throw fatal('no merge base');
}

/** `from` is where the range starts; for `a...b` that is their merge base, and `other` is `a`. */
export interface Range {
  to: string;
  from?: string;
  other?: string;
}

async function findRange(repository: Repository, word: string): Promise<Range | undefined> {
  const [, left, dots, right = word] = /^(.*?)(\.\.\.?)(.*)$/.exec(word) ?? [];
  const to = word === '..' ? undefined : await findCommit(repository, right || 'HEAD');
  if (!dots || !to) return to ? { to } : undefined;
  const from = await findCommit(repository, left || 'HEAD');
  if (!from) return undefined;
  return dots === '..' ? { from, to } : { from: await mergeBase(repository, from, to), to, other: from };
}

/** Parts the operands of `diff`, `log` and `show` into revisions and paths. */
export async function revisionsAndPaths(
  repository: Repository,
  { operands, afterDashes }: Parsed,
): Promise<{ ranges: Range[]; pathspec: Pathspec; narrowed: boolean }> {
  const { files, cwd } = repository.invocation;
  const ranges: Range[] = [];
  const paths = [...(afterDashes ?? [])];
  for (const word of operands.slice(0, operands.length - paths.length)) {
    const range = await findRange(repository, word);
    if (range) ranges.push(range);
    else if (!afterDashes && (/[*?]|^:/.test(word) || (await files.stat(canonical(word, cwd))))) paths.push(word);
    else throw unknownRevision(word);
  }
  return { ranges, pathspec: pathspecOf(repository, paths), narrowed: paths.length > 0 };
}

/** The names under `refs/heads`, `refs/tags` or `refs/remotes`, with the commit of each. */
export async function refsUnder(
  repository: Repository,
  kind: 'heads' | 'tags' | 'remotes',
): Promise<[name: string, oid: string][]> {
  const names = await listRefs({ ...repository.git, filepath: `refs/${kind}` });
  const refs: [string, string][] = [];
  for (const name of names) {
    const oid = await findCommit(repository, `refs/${kind}/${name}`);
    if (oid) refs.push([name, oid]);
  }
  return refs;
}
