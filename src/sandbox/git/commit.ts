import { writeCommit } from 'isomorphic-git';
import { decodeText } from '../byte-text.ts';
import { canonical } from '../file-names.ts';
import type { Parsed } from '../shell/options.ts';
import { subjectOf } from './commit-text.ts';
import { differences, readerOf } from './differences.ts';
import { readIndex, staged } from './index-file.ts';
import { describe } from './patch.ts';
import { EVERYTHING } from './pathspec.ts';
import { BRANCHES, fatal, Refusal, type Repository } from './repository.ts';
import { abbreviated } from './revisions.ts';
import { stageOpenly, unstaged } from './staging.ts';
import type { Subcommand } from './subcommand.ts';
import { Worktree } from './worktree.ts';

const UNDER_WAY = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];

export async function refuseWhileMerging(repository: Repository): Promise<void> {
  for (const name of UNDER_WAY)
    if (await repository.has(name))
      throw fatal('a merge, rebase, revert or cherry-pick is under way. Finishing it is not supported here.');
}

async function messageOf(options: Parsed, { invocation }: Repository, earlier = ''): Promise<string> {
  const file = options.last('F');
  const bytes =
    file && (file === '-' ? invocation.stdin : await invocation.files.read(canonical(file, invocation.cwd)));
  const given = bytes ? decodeText(bytes) : options.has('m') ? options.all('m').join('\n\n') : earlier;
  const message = given
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  if (!message) throw new Refusal('Aborting commit due to empty commit message. Give one with -m.');
  return `${message}\n`;
}

/** What the user's own git would have done besides. */
async function omissions(repository: Repository): Promise<string> {
  const hooks = await repository.invocation.files.list(`${repository.git.gitdir}/hooks`).catch(() => []);
  const hasHooks =
    hooks.some(({ name }) => /commit(-msg)?$/.test(name)) || (await repository.setting('core.hooksPath'));
  const signs = (await repository.setting('commit.gpgsign')) === 'true';
  return (
    (hasHooks ? "note: the repository's git hooks were not run\n" : '') +
    (signs ? 'note: the commit is not signed\n' : '')
  );
}

export const commit: Subcommand = {
  options: [
    'm message =',
    'F file =',
    'a all',
    'amend',
    'allow-empty',
    'author =',
    'q quiet',
    'n no-verify no-edit no-gpg-sign',
  ],
  async run(options, repository) {
    if (options.operands.length > 0) throw new Error('paths are not supported here. Stage them with git add');
    await refuseWhileMerging(repository);
    const head = await repository.head();
    if (options.has('amend') && !head.oid) throw fatal('You have nothing to amend.');
    const amended = options.has('amend') && head.oid ? await repository.commit(head.oid) : undefined;
    const message = await messageOf(options, repository, amended?.message);
    const [, name, email] = /^([^<>\n]*?) *<([^<>\n]*)>$/.exec(options.last('author') ?? '') ?? [];
    if (options.has('author') && !name) throw fatal("--author must be 'Name <email>'");
    const author = {
      ...(amended?.author ?? (await repository.person('AUTHOR'))),
      ...(name && { name, email: email ?? '' }),
    };

    const worktree = await Worktree.open(repository);
    const warnings = options.has('a') ? await stageOpenly(worktree, await unstaged(worktree, EVERYTHING)) : '';
    const index = await readIndex(repository);
    if ([...index.values()].some(({ conflict }) => conflict))
      throw fatal('Committing is not possible because you have unmerged files.');
    const parent = amended?.parent ?? (head.oid ? [head.oid] : []);
    const changes = differences(await repository.snapshot(parent[0]), staged(index), EVERYTHING);
    if (changes.length === 0 && !amended && !options.has('allow-empty'))
      return { stdout: 'nothing to commit: no change is staged\n', stderr: warnings, exitCode: 1 };

    const tree = await repository.writeSnapshot(staged(index), head.oid && (await repository.commit(head.oid)).tree);
    const committer = await repository.person('COMMITTER');
    const oid = await writeCommit({ ...repository.git, commit: { tree, parent, message, author, committer } });
    await repository.move(
      head.branch ? BRANCHES + head.branch : 'HEAD',
      oid,
      `commit${amended ? ' (amend)' : ''}: ${subjectOf(message)}`,
    );
    const stderr = warnings + (await omissions(repository));
    if (options.has('q')) return { stderr };
    const total = await describe(changes, readerOf(repository), {
      has: (option) => option === 'shortstat',
      last: () => undefined,
    });
    const title = `[${head.branch ?? 'detached HEAD'}${head.oid ? '' : ' (root-commit)'} ${abbreviated(oid)}] ${subjectOf(message)}`;
    return { stdout: `${title}\n Author: ${author.name} <${author.email}>\n${total}`, stderr };
  },
};
