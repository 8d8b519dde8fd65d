import { readBlob } from 'isomorphic-git';
import { decodeText } from '../byte-text.ts';
import { grepPattern } from '../shell/grep-pattern.ts';
import type { Parsed } from '../shell/options.ts';
import { commitText, decorationsOf, SECONDS } from './commit-text.ts';
import { differences, readerOf } from './differences.ts';
import { readIndex } from './index-file.ts';
import { asksForPatch, describe, PATCH_OPTIONS } from './patch.ts';
import type { Pathspec } from './pathspec.ts';
import { fatal, type Repository } from './repository.ts';
import { ancestry, type Commit, commitOf, history, type Range, refsUnder, revisionsAndPaths } from './revisions.ts';
import type { Subcommand } from './subcommand.ts';

const FORMAT_OPTIONS = [...PATCH_OPTIONS, 'oneline', 'format pretty', 'date =', 'decorate', 'no-decorate'];

async function print(
  repository: Repository,
  commits: Commit[],
  options: Parsed,
  pathspec: Pathspec,
  patches: boolean,
): Promise<string> {
  const given = options.last('format') ?? (options.has('oneline') ? '%h%d %s' : 'medium');
  const format = given.replace(/^t?format:/, '');
  if (format === given && !/%|^(medium|oneline|)$/.test(format))
    throw new Error(`the format ${format} is not supported here`);
  const decorated = options.has('decorate') || /%[dD]/.test(options.last('format') ?? '');
  const names = decorated ? await decorationsOf(repository) : undefined;
  const texts: string[] = [];
  for (const commit of commits) {
    const head = commitText(commit, format, names?.get(commit.oid) ?? [], options.last('date'));
    const sides =
      patches && commit.parent.length < 2
        ? await repository.differing([commit.parent[0], commit.oid], pathspec.reaches)
        : undefined;
    const patch = sides ? await describe(differences(...sides, pathspec), readerOf(repository), options) : '';
    const isOneLine = format === 'oneline' || (options.has('oneline') && !options.has('format'));
    const isBare = format === '' || (given.startsWith('format:') && !patch);
    const gap = patch && format && !isOneLine && !given.startsWith('format:') ? '\n' : '';
    texts.push(head + (isBare ? '' : '\n') + gap + patch);
  }
  return texts.join(format === 'medium' || given.startsWith('format:') ? '\n' : '');
}

function secondsOf(date: string): number {
  const [, count = '1', unit = ''] =
    /^(\d+)[ .]*([a-z]+?)s?(?:[ .]ago)?$/.exec(date.replace('yesterday', '1 day')) ?? [];
  const seconds = Object.hasOwn(SECONDS, unit)
    ? Date.now() / 1000 - Number(count) * (SECONDS[unit] ?? 0)
    : Date.parse(date) / 1000;
  if (Number.isNaN(seconds))
    throw fatal(`the date '${date}' is not understood. Write it as 2026-01-31 or '2 weeks ago'.`);
  return seconds;
}

function filterOf(options: Parsed): (commit: Commit) => boolean {
  const fits = (name: string, text: string) =>
    !options.has(name) ||
    grepPattern(options.all(name), 'basic', { ignoreCase: options.has('i'), word: false, line: false }).test(text);
  const [since = 0, until = Number.POSITIVE_INFINITY] = ['since', 'until'].map((name) =>
    options.all(name).map(secondsOf).at(-1),
  );
  return ({ author, committer, message, parent }) =>
    committer.timestamp >= since &&
    committer.timestamp <= until &&
    !options.has(parent.length > 1 ? 'no-merges' : 'merges') &&
    fits('author', `${author.name} <${author.email}>`) &&
    message.split('\n').some((line) => fits('grep', line));
}

async function tipsOf(repository: Repository, ranges: Range[], all: boolean): Promise<string[]> {
  const tips = ranges.flatMap(({ to, other }) => (other ? [other, to] : [to]));
  if (all)
    for (const kind of ['heads', 'remotes', 'tags'] as const)
      tips.push(...(await refsUnder(repository, kind)).map(([, oid]) => oid));
  const { branch, oid } = await repository.head();
  if (oid && (all || tips.length === 0)) tips.push(oid);
  if (tips.length === 0) throw fatal(`your current branch '${branch}' does not have any commits yet`);
  return tips;
}

export const log: Subcommand = {
  options: [
    ...[...FORMAT_OPTIONS, 'n # max-count =', 'skip =', 'all', 'reverse', 'first-parent', 'no-merges', 'merges'],
    ...['author =', 'grep =', 'i regexp-ignore-case', 'since after =', 'until before ='],
  ],
  async run(options, repository) {
    const { ranges, pathspec, narrowed } = await revisionsAndPaths(repository, options);
    const tips = await tipsOf(repository, ranges, options.has('all'));
    const excluded = await ancestry(
      repository,
      ranges.flatMap(({ from }) => from ?? []),
    );
    const touches = async ({ oid, parent }: Commit) => {
      for (const before of parent.length > 0 ? parent : [undefined])
        if (differences(...(await repository.differing([before, oid], pathspec.reaches)), pathspec).length === 0)
          return false;
      return true;
    };
    const wanted = filterOf(options);
    const skip = Number(options.last('skip') ?? 0);
    const most = skip + Number(options.last('n') ?? Number.POSITIVE_INFINITY);
    const commits: Commit[] = [];
    for await (const commit of history(repository, tips, { firstParent: options.has('first-parent') })) {
      if (commits.length >= most) break;
      if (!excluded.has(commit.oid) && wanted(commit) && (!narrowed || (await touches(commit)))) commits.push(commit);
    }
    const shown = commits.slice(skip);
    return print(
      repository,
      options.has('reverse') ? shown.reverse() : shown,
      options,
      pathspec,
      asksForPatch(options),
    );
  },
};

/** A file is shown only by its path, never by its object name, so that the read rules hold for its past too. */
async function fileAt(repository: Repository, revision: string, spelled: string): Promise<string> {
  const filepath = /^\.\.?\//.test(spelled) ? repository.inside(spelled) : spelled;
  if (await repository.invocation.files.isGuarded(repository.absolute(filepath)))
    throw fatal(`a rule guards ${filepath}.`);
  const oid = revision ? await commitOf(repository, revision) : (await readIndex(repository)).get(filepath)?.oid;
  const found =
    oid &&
    (await readBlob({ ...repository.git, oid, filepath: revision ? filepath : undefined }).catch(() => undefined));
  if (!found) throw fatal(`path '${filepath}' is not a file in '${revision || 'the index'}'`);
  return decodeText(found.blob);
}

export const show: Subcommand = {
  options: FORMAT_OPTIONS,
  async run(options, repository) {
    const files = options.afterDashes ? [] : options.operands.map((word) => /^([^:]*):(.+)$/.exec(word));
    if (files.length > 0 && files.every((file) => file !== null))
      return (await Promise.all(files.map(([, revision = '', path = '']) => fileAt(repository, revision, path)))).join(
        '',
      );
    const { ranges, pathspec } = await revisionsAndPaths(repository, options);
    if (ranges.some(({ from }) => from)) throw new Error('a range is not supported here. Use git log -p');
    const commits: Commit[] = [];
    for (const tip of await tipsOf(repository, ranges, false))
      commits.push((await history(repository, [tip]).next()).value);
    return print(repository, commits, options, pathspec, true);
  },
};
