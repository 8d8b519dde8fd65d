import { deleteRef, writeRef } from 'isomorphic-git';
import { ancestorsOf, isWithin } from '../../agent/paths.ts';
import type { Parsed } from '../shell/options.ts';
import { refuseWhileMerging } from './commit.ts';
import { subjectOf } from './commit-text.ts';
import { differences } from './differences.ts';
import { updateIndex } from './index-file.ts';
import { EVERYTHING } from './pathspec.ts';
import { BRANCHES, fatal, Refusal, type Repository } from './repository.ts';
import { abbreviated, ancestry, commitOf, refsUnder } from './revisions.ts';
import { lines, type Subcommand } from './subcommand.ts';
import { Worktree } from './worktree.ts';

/** As git-check-ref-format has it. */
export function checkBranchName(name: string): void {
  if (/^$|^-|^HEAD$|^@$|[\p{Cc} ~^:?*[\\]|\.\.|@\{|(^|\/)[./]|[./]$|\.lock(\/|$)/u.test(name))
    throw fatal(`'${name}' is not a valid branch name`);
}

async function checkFree(repository: Repository, name: string): Promise<void> {
  checkBranchName(name);
  const taken = (await refsUnder(repository, 'heads')).find(
    ([other]) => isWithin(name, other) || isWithin(other, name),
  );
  if (taken) throw fatal(`a branch named '${taken[0]}' already exists`);
}

async function drop(repository: Repository, name: string): Promise<void> {
  await deleteRef({ ...repository.git, ref: BRANCHES + name });
  await repository.invocation.files.remove(`${repository.git.gitdir}/logs/${BRANCHES}${name}`);
}

const pointHeadAt = (repository: Repository, name: string) =>
  writeRef({ ...repository.git, ref: 'HEAD', value: BRANCHES + name, symbolic: true, force: true });

async function remove(repository: Repository, names: string[], force: boolean): Promise<string> {
  const head = await repository.head();
  const merged = force ? undefined : await ancestry(repository, head.oid ? [head.oid] : []);
  const branches = new Map(await refsUnder(repository, 'heads'));
  const done: string[] = [];
  for (const name of names) {
    const oid = branches.get(name);
    if (!oid) throw new Refusal(`error: branch '${name}' not found.`);
    if (name === head.branch) throw new Refusal(`error: Cannot delete branch '${name}', which is checked out.`);
    if (merged?.has(oid) === false)
      throw new Refusal(`error: The branch '${name}' is not fully merged. Use -D to delete it.`);
    await drop(repository, name);
    done.push(`Deleted branch ${name} (was ${abbreviated(oid)}).`);
  }
  return lines(done);
}

async function rename(repository: Repository, operands: string[]): Promise<string> {
  const { branch } = await repository.head();
  const [to = '', from = branch ?? ''] = operands.toReversed();
  if (from === to) return '';
  checkBranchName(from);
  await checkFree(repository, to);
  const oid = await repository.resolve(BRANCHES + from);
  if (!oid && from !== branch) throw fatal(`No branch named '${from}'.`);
  if (oid) await repository.move(BRANCHES + to, oid, `Branch: renamed ${from} to ${to}`);
  await drop(repository, from);
  if (from === branch) await pointHeadAt(repository, to);
  return '';
}

async function list(repository: Repository, options: Parsed): Promise<string> {
  const head = await repository.head();
  const rows = options.has('r') ? [] : await refsUnder(repository, 'heads');
  const here = head.branch ?? `(HEAD detached at ${abbreviated(head.oid ?? '')})`;
  if (!head.branch && head.oid && !options.has('r')) rows.unshift([here, head.oid]);
  for (const [name, oid] of options.has('r') || options.has('a') ? await refsUnder(repository, 'remotes') : [])
    if (!name.endsWith('/HEAD')) rows.push([options.has('a') ? `remotes/${name}` : name, oid]);
  const width = Math.max(...rows.map(([name]) => name.length));
  const texts = rows.map(async ([name, oid]) => {
    const detail = options.has('v')
      ? `${name.padEnd(width)} ${abbreviated(oid)} ${subjectOf((await repository.commit(oid)).message)}`
      : name;
    return `${name === here ? '*' : ' '} ${detail}`;
  });
  return lines(await Promise.all(texts));
}

export const branch: Subcommand = {
  options: ['a all', 'r remotes', 'v verbose', 'd delete', 'D', 'm M move', 'show-current', 'list no-color'],
  async run(options, repository) {
    const [name, start = 'HEAD'] = options.operands;
    if (options.has('show-current')) return lines([(await repository.head()).branch ?? []].flat());
    if (options.has('d') || options.has('D')) return remove(repository, options.operands, options.has('D'));
    if (options.has('m')) return rename(repository, options.operands);
    if (name === undefined) return list(repository, options);
    if (['list', 'a', 'r'].some(options.has)) throw new Error('a pattern is not supported here. Pipe the list to grep');
    await checkFree(repository, name);
    await repository.move(BRANCHES + name, await commitOf(repository, start), `branch: Created from ${start}`);
    return '';
  },
};

/** Brings the folder from one commit to another. Work that is not committed comes along, or stops the move. */
async function carry(repository: Repository, from: string | undefined, to: string): Promise<void> {
  const changes = differences(...(await repository.differing([from, to])), EVERYTHING);
  const changing = new Set(changes.map(({ path }) => path));
  const worktree = await Worktree.open(repository);
  const { index } = worktree;
  const present = await worktree.scan((path) => changing.has(path));
  const kindAt = async (path: string) => (await repository.invocation.files.stat(repository.absolute(path)))?.kind;
  const endangered: string[] = [];
  for (const { path, before, after } of changes) {
    let inTheWay = index.get(path)?.oid !== before?.oid || (present.get(path) ?? before)?.oid !== before?.oid;
    if (after && !before) {
      for (const above of ancestorsOf(path)) inTheWay ||= !changing.has(above) && (await kindAt(above)) === 'file';
      const kind = await kindAt(path);
      const held =
        kind === 'directory' ? [...index.keys(), ...(await worktree.untracked(EVERYTHING, { ignoredToo: true }))] : [];
      inTheWay ||= kind === 'file' || held.some((other) => isWithin(other, path) && !changing.has(other));
    }
    if (inTheWay) endangered.push(`\t${path}`);
  }
  if (endangered.length > 0)
    throw new Refusal(
      `error: Your local changes to the following files would be overwritten:\n${lines(endangered)}Commit or restore them first.`,
    );
  if (await repository.has('index.lock')) throw fatal('another git is at work in this repository.');
  await updateIndex(repository, await worktree.checkOut(new Map(changes.map(({ path, after }) => [path, after]))));
}

async function previousBranch(repository: Repository): Promise<string> {
  const moves = (await repository.text('.git/logs/HEAD'))?.matchAll(/\tcheckout: moving from (\S+)/g) ?? [];
  return [...moves].at(-1)?.[1] ?? '-';
}

export const switchBranch: Subcommand = {
  options: ['c create =', 'd detach', 'q quiet'],
  async run(options, repository) {
    await refuseWhileMerging(repository);
    const head = await repository.head();
    const word = options.operands[0] === '-' ? await previousBranch(repository) : options.operands[0];
    const created = options.last('c');
    const name = created ?? (options.has('d') ? undefined : (word ?? ''));
    const exists = (await refsUnder(repository, 'heads')).some(([other]) => other === name);
    if (created !== undefined) await checkFree(repository, created);
    else if (name !== undefined && !exists)
      throw fatal(`invalid reference: ${name}. For a remote's branch: git switch -c NAME origin/NAME`);
    const said = (text: string) => ({ stderr: options.has('q') ? '' : `${text}\n` });
    if (created && !head.oid && !word) await pointHeadAt(repository, created);
    else {
      const oid = await commitOf(repository, exists ? BRANCHES + name : (word ?? 'HEAD'));
      await carry(repository, head.oid, oid);
      if (created) await repository.move(BRANCHES + created, oid, `branch: Created from ${word ?? 'HEAD'}`);
      const why = `checkout: moving from ${head.branch ?? head.oid} to ${name ?? oid}`;
      await repository.move('HEAD', oid, why, { symbolic: name && BRANCHES + name });
      if (!name) return said(`HEAD is now at ${abbreviated(oid)}`);
    }
    return said(`Switched to ${created ? 'a new ' : ''}branch '${name}'`);
  },
};
