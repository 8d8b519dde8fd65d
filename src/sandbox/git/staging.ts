import { differences } from './differences.ts';
import { staged, updateIndex } from './index-file.ts';
import { type Pathspec, pathspecOf, unmatched } from './pathspec.ts';
import { fatal, Refusal, type Repository } from './repository.ts';
import { commitOf } from './revisions.ts';
import { lines, type Subcommand } from './subcommand.ts';
import { Worktree } from './worktree.ts';

/** The tracked files that differ from the index, or are in conflict. */
export async function unstaged(worktree: Worktree, pathspec: Pathspec): Promise<string[]> {
  const changed = differences(staged(worktree.index), await worktree.scan(pathspec), pathspec).map(({ path }) => path);
  const conflicts = [...worktree.index]
    .filter(([path, { conflict }]) => conflict && pathspec(path))
    .map(([path]) => path);
  return [...new Set([...changed, ...conflicts])];
}

/** Staging copies a file to where it can be read, so a guarded one goes only when named. Returns a warning for each other. */
export async function stageOpenly(worktree: Worktree, paths: string[], named: string[] = []): Promise<string> {
  const left = new Set<string>();
  for (const path of paths)
    if (path.endsWith('/') || (!named.includes(path) && (await worktree.isGuarded(path)))) left.add(path);
  await worktree.stage(paths.filter((path) => !left.has(path)));
  return lines(
    [...left].map(
      (path) => `warning: left out ${path}, which ${path.endsWith('/') ? 'is a repository' : 'a rule guards'}`,
    ),
  );
}

async function refuseUnmatched(
  repository: Repository,
  worktree: Worktree,
  words: string[],
  known: string[],
): Promise<void> {
  for (const word of unmatched(repository, words, known)) {
    const stat = await repository.invocation.files.stat(repository.absolute(repository.inside(word)));
    if (!stat) throw fatal(`pathspec '${word}' did not match any files`);
    const ignored = await worktree.untracked(pathspecOf(repository, [word]), { ignoredToo: true });
    if (ignored.length > 0) throw new Refusal(`${word} is ignored by one of your .gitignore files. Use -f to add it.`);
  }
}

export const add: Subcommand = {
  options: ['A all', 'u update', 'f force'],
  async run(options, repository) {
    const { operands } = options;
    if (operands.length === 0 && !options.has('A') && !options.has('u'))
      return { stderr: 'Nothing specified, nothing added.\n' };
    const pathspec = pathspecOf(repository, operands);
    const worktree = await Worktree.open(repository);
    const fresh = options.has('u') ? [] : await worktree.untracked(pathspec, { ignoredToo: options.has('f') });
    await refuseUnmatched(repository, worktree, operands, [...worktree.index.keys(), ...fresh]);
    const paths = [...(await unstaged(worktree, pathspec)), ...fresh];
    return {
      stderr: await stageOpenly(
        worktree,
        paths,
        operands.map((word) => repository.inside(word)),
      ),
    };
  },
};

export const restore: Subcommand = {
  options: ['S staged', 'W worktree', 's source =', 'q quiet'],
  async run(options, repository) {
    if (options.operands.length === 0) throw fatal('you must specify path(s) to restore');
    const pathspec = pathspecOf(repository, options.operands);
    const worktree = await Worktree.open(repository);
    const { index } = worktree;
    const revision = options.last('s') ?? (options.has('S') ? 'HEAD' : undefined);
    const source = revision ? await repository.snapshot(await commitOf(repository, revision)) : staged(index);
    const [missing] = unmatched(repository, options.operands, [...source.keys(), ...index.keys()]);
    if (missing) throw new Refusal(`error: pathspec '${missing}' did not match any file(s) known to git`);
    const conflicts = [...index].filter(([path, { conflict }]) => conflict && pathspec(path)).map(([path]) => path);
    if (conflicts.length > 0 && !options.has('S')) throw new Refusal(`error: path '${conflicts[0]}' is unmerged`);

    const toward = (paths: string[]) => new Map(paths.map((path) => [path, source.get(path)]));
    const inIndex = toward([...conflicts, ...differences(index, source, pathspec).map(({ path }) => path)]);
    const entries = options.has('S') ? inIndex : toward([]);
    if (options.has('W') || !options.has('S')) {
      const stale = differences(await worktree.scan(pathspec), source, pathspec).map(({ path }) => path);
      const written = await worktree.checkOut(toward(stale.filter((path) => revision || source.has(path))));
      // git takes a new size for a change, and converted line ends can make one.
      if (options.has('S') || !revision) for (const [path, entry] of written) entries.set(path, entry);
    }
    await updateIndex(repository, entries);
    return '';
  },
};

export const lsFiles: Subcommand = {
  options: [
    'c cached',
    'o others',
    'm modified',
    'd deleted',
    's stage',
    'z',
    'exclude-standard',
    'error-unmatch',
    'full-name',
  ],
  async run(options, repository) {
    const pathspec = pathspecOf(repository, options.operands.length > 0 ? options.operands : ['.']);
    const worktree = await Worktree.open(repository);
    const paths = options.has('o')
      ? await worktree.untracked(pathspec, { ignoredToo: !options.has('exclude-standard') })
      : [];
    if (options.has('c') || !['o', 'm', 'd'].some(options.has))
      paths.push(...[...worktree.index.keys()].filter((path) => pathspec(path)));
    if (options.has('m') || options.has('d'))
      for (const { path, after } of differences(worktree.index, await worktree.scan(pathspec), pathspec))
        if (options.has('m') || !after) paths.push(path);
    const [missing] = options.has('error-unmatch') ? unmatched(repository, options.operands, paths) : [];
    if (missing) throw new Refusal(`error: pathspec '${missing}' did not match any file(s) known to git`);
    const rows = paths.map((path) => {
      const entry = options.has('s') && worktree.index.get(path);
      return (
        (entry ? `${entry.mode} ${entry.oid} 0\t` : '') + (options.has('full-name') ? path : repository.relative(path))
      );
    });
    return lines(rows, options.has('z') ? '\0' : '\n');
  },
};
