import { ancestorsOf } from '../../agent/paths.ts';
import { type Difference, differences, letterOf, readerOf, withRenames } from './differences.ts';
import { staged } from './index-file.ts';
import { describe, PATCH_OPTIONS, plural } from './patch.ts';
import { type Pathspec, pathspecOf } from './pathspec.ts';
import type { Repository } from './repository.ts';
import { abbreviated, ancestry, findCommit, revisionsAndPaths, upstreamOf } from './revisions.ts';
import { lines, type Subcommand } from './subcommand.ts';
import { Worktree } from './worktree.ts';

const WORDS: Record<string, string> = { A: 'new file:', M: 'modified:', D: 'deleted:', R: 'renamed:' };

async function stateOf(repository: Repository, pathspec: Pathspec, untrackedFiles: string) {
  const worktree = await Worktree.open(repository);
  const { index } = worktree;
  const head = await repository.head();
  const settled = (path: string) => pathspec(path) && !index.get(path)?.conflict;
  const toCommit = differences(await repository.snapshot(head.oid), staged(index), settled);
  const directories = new Set([...index.keys()].flatMap((path) => ancestorsOf(path.normalize())));
  const folded = (path: string) => {
    const top = ancestorsOf(path).find((above) => !directories.has(above) && pathspec(above));
    return top && untrackedFiles !== 'all' ? `${top}/` : path;
  };
  return {
    head,
    toCommit: await withRenames(toCommit, readerOf(repository)),
    toStage: differences(staged(index), await worktree.scan(settled), settled),
    conflicts: [...index].filter(([path, { conflict }]) => conflict && pathspec(path)),
    untracked: untrackedFiles === 'no' ? [] : [...new Set((await worktree.untracked(pathspec)).map(folded))],
  };
}

type State = Awaited<ReturnType<typeof stateOf>>;

async function trackingOf(repository: Repository, { branch, oid }: State['head']) {
  const upstream = await upstreamOf(repository, branch);
  const theirs = upstream && (await findCommit(repository, upstream));
  if (!oid || !theirs) return undefined;
  if (oid === theirs) return { upstream, ahead: 0, behind: 0 };
  const [here, there] = [await ancestry(repository, [oid]), await ancestry(repository, [theirs])];
  const shared = [...here].filter((commit) => there.has(commit)).length;
  return { upstream, ahead: here.size - shared, behind: there.size - shared };
}

async function branchLine(repository: Repository, head: State['head']): Promise<string> {
  if (!head.oid) return `## No commits yet on ${head.branch}`;
  const { upstream, ...counts } = (await trackingOf(repository, head)) ?? {};
  const gaps = Object.entries(counts).flatMap(([side, count]) => (count ? `${side} ${count}` : []));
  return `## ${head.branch ?? 'HEAD (no branch)'}${upstream ? `...${upstream}` : ''}${gaps.length > 0 ? ` [${gaps.join(', ')}]` : ''}`;
}

function shortRows(
  { toCommit, toStage, conflicts, untracked }: State,
  show: (path: string, from?: string) => string,
): string[] {
  const [left, right] = [toCommit, toStage].map((list) => new Map(list.map((one) => [one.path, one])));
  const letter = (one: Difference | undefined) => (one ? letterOf(one) : ' ');
  const rows = new Map(conflicts.map(([path, { conflict }]) => [path, `${conflict} ${show(path)}`]));
  for (const { path } of [...toCommit, ...toStage])
    rows.set(
      path,
      `${letter(left?.get(path))}${letter(right?.get(path))} ${show(path, left?.get(path)?.renamed?.from)}`,
    );
  return [
    ...[...rows.keys()].sort().map((path) => rows.get(path) ?? ''),
    ...untracked.map((path) => `?? ${show(path)}`),
  ];
}

async function longRows(
  repository: Repository,
  { head, toCommit, toStage, conflicts, untracked }: State,
): Promise<string[]> {
  const rows = [head.branch ? `On branch ${head.branch}` : `HEAD detached at ${abbreviated(head.oid ?? '')}`];
  const tracking = await trackingOf(repository, head);
  if (tracking) {
    const { upstream, ahead, behind } = tracking;
    const gap = ahead
      ? `ahead of '${upstream}' by ${plural(ahead, 'commit')}`
      : `behind '${upstream}' by ${plural(behind, 'commit')}`;
    if (ahead && behind)
      rows.push(`Your branch and '${upstream}' have diverged, by ${ahead} and ${behind} commits.`, '');
    else rows.push(`Your branch is ${ahead || behind ? gap : `up to date with '${upstream}'`}.`, '');
  }
  if (!head.oid) rows.push('', 'No commits yet', '');
  const row = (one: Difference) =>
    (WORDS[letterOf(one)] ?? '').padEnd(12) +
    [one.renamed?.from ?? [], one.path]
      .flat()
      .map((path) => repository.relative(path))
      .join(' -> ');
  const sections = {
    'Changes to be committed:': toCommit.map(row),
    'Unmerged paths:': conflicts.map(([path]) => repository.relative(path)),
    'Changes not staged for commit:': toStage.map(row),
    'Untracked files:': untracked.map((path) => repository.relative(path)),
  };
  for (const [title, list] of Object.entries(sections))
    if (list.length > 0) rows.push(title, list.map((text) => `\t${text}`).join('\n'), '');
  if (toCommit.length > 0) return rows;
  if (toStage.length + conflicts.length > 0) return [...rows, 'no changes added to commit'];
  return [
    ...rows,
    untracked.length > 0
      ? 'nothing added to commit but untracked files present'
      : 'nothing to commit, working tree clean',
  ];
}

export const status: Subcommand = {
  options: ['s short', 'porcelain', 'b branch', 'z', 'u untracked-files ?', 'long'],
  async run(options, repository) {
    if (/2/.test(options.last('porcelain') ?? '')) throw new Error('--porcelain=v2 is not supported here');
    const untrackedFiles = options.has('u') ? options.last('u') || 'all' : 'normal';
    const state = await stateOf(repository, pathspecOf(repository, options.operands), untrackedFiles);
    if (!['s', 'porcelain', 'z'].some(options.has)) return lines(await longRows(repository, state));
    const spell = (path: string) => {
      const shown = options.has('porcelain') ? path : repository.relative(path);
      return /[\s"\\]/.test(shown) ? JSON.stringify(shown) : shown;
    };
    const show = (path: string, from?: string) =>
      options.has('z') ? [path, from ?? []].flat().join('\0') : [from ?? [], path].flat().map(spell).join(' -> ');
    const heading = options.has('b') ? [await branchLine(repository, state.head)] : [];
    return lines([...heading, ...shortRows(state, show)], options.has('z') ? '\0' : '\n');
  },
};

export const diff: Subcommand = {
  options: [...PATCH_OPTIONS, 'cached staged', 'quiet', 'exit-code'],
  async run(options, repository) {
    const { ranges, pathspec } = await revisionsAndPaths(repository, options);
    const [from, to] = ranges.flatMap((range) => [range.from ?? [], range.to].flat());
    const worktree = to ? undefined : await Worktree.open(repository);
    let found: Difference[];
    if (!worktree) found = differences(...(await repository.differing([from, to])), pathspec);
    else if (options.has('cached'))
      found = differences(
        await repository.snapshot(from ?? (await repository.head()).oid),
        staged(worktree.index),
        pathspec,
      );
    else
      found = differences(
        from ? await repository.snapshot(from) : staged(worktree.index),
        await worktree.scan(pathspec),
        pathspec,
      );
    const stdout = options.has('quiet') ? '' : await describe(found, readerOf(repository, worktree?.contents), options);
    return { stdout, exitCode: Number(found.length > 0 && ['quiet', 'exit-code'].some(options.has)) };
  },
};
