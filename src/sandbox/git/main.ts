// git, as a script of its own that the shell loads at its first use.
import { expandRef } from 'isomorphic-git';
import type { ExecResult } from 'just-bash/browser';
import { messageOf } from '../../agent/failure.ts';
import { encodeText } from '../byte-text.ts';
import { canonical } from '../file-names.ts';
import { failure, success } from '../shell/call.ts';
import { parseOptions } from '../shell/options.ts';
import { branch, checkBranchName, switchBranch } from './branches.ts';
import { commit } from './commit.ts';
import { log, show } from './log.ts';
import { BRANCHES, fatal, type Invocation, Refusal, Repository } from './repository.ts';
import { abbreviated, findCommit, unknownRevision, upstreamOf } from './revisions.ts';
import { add, lsFiles, restore } from './staging.ts';
import { diff, status } from './status.ts';
import { lines, type Subcommand } from './subcommand.ts';

/** It writes no config, which Chromium forbids a page to create and git does not need. */
const init: Subcommand = {
  options: ['b initial-branch =', 'q quiet'],
  async run(options, { invocation: { files, cwd } }) {
    const gitdir = canonical(`${options.operands[0] ?? '.'}/.git`, cwd);
    const name = options.last('b') ?? 'main';
    checkBranchName(name);
    const isNew = !(await files.stat(`${gitdir}/HEAD`));
    if (isNew) await files.write(`${gitdir}/HEAD`, encodeText(`ref: ${BRANCHES}${name}\n`));
    for (const directory of ['objects', 'refs/heads', 'refs/tags']) await files.makeDirectory(`${gitdir}/${directory}`);
    return options.has('q')
      ? ''
      : `${isNew ? 'Initialized empty' : 'Reinitialized existing'} Git repository in ${gitdir}/\n`;
  },
};

const FACTS: Record<string, (repository: Repository) => string> = {
  'show-toplevel': ({ root }) => root,
  'git-dir': ({ root, git, invocation }) => (invocation.cwd === root ? '.git' : git.gitdir),
  'absolute-git-dir': ({ git }) => git.gitdir,
  'show-prefix': (repository) => repository.inside('.').replace(/.$/, '$&/'),
  'is-inside-work-tree': () => 'true',
  'is-bare-repository': () => 'false',
};

const revParse: Subcommand = {
  options: [...Object.keys(FACTS), 'short', 'abbrev-ref', 'symbolic-full-name', 'verify', 'q quiet'],
  async run(options, repository) {
    const answers = Object.entries(FACTS).flatMap(([name, fact]) => (options.has(name) ? fact(repository) : []));
    const { branch: current } = await repository.head();
    for (const word of options.operands) {
      const oid = await findCommit(repository, word);
      if (!oid && options.has('q')) return { exitCode: 1 };
      if (!oid) throw unknownRevision(word);
      const name = word.includes('@{') ? await upstreamOf(repository, current) : word === 'HEAD' ? current : word;
      const length = Number(options.last('short'));
      if (options.has('abbrev-ref')) answers.push(name ?? word);
      else if (options.has('symbolic-full-name')) answers.push(name ? await fullName(repository, name) : word);
      else
        answers.push(
          options.has('short')
            ? length
              ? oid.slice(0, length)
              : abbreviated(oid)
            : ((await repository.resolve(word)) ?? oid),
        );
    }
    return lines(answers);
  },
};

const fullName = (repository: Repository, ref: string) => expandRef({ ...repository.git, ref });

const SUBCOMMANDS = new Map(
  Object.entries({
    status,
    diff,
    log,
    show,
    add,
    commit,
    branch,
    switch: switchBranch,
    restore,
    init,
    'rev-parse': revParse,
    'ls-files': lsFiles,
  }),
);

const INSTEAD = new Map([
  ['checkout', 'Use git switch for a branch, and git restore for files.'],
  ['reset', 'Use git restore --staged to unstage.'],
  ['rm', 'Use rm, then git add.'],
  ['mv', 'Use mv, then git add.'],
  ['grep', 'Use grep -r.'],
  ['config', 'For an author, use git -c user.name=NAME -c user.email=ADDRESS commit.'],
]);

async function run(args: string[], given: Omit<Invocation, 'config'>): Promise<ExecResult> {
  const invocation: Invocation = { ...given, config: new Map() };
  const rest = [...args];
  while (/^(-[Cc]|-P|--no-pager|--no-optional-locks)$/.test(rest[0] ?? '')) {
    const flag = rest.shift();
    if (flag === '-C') invocation.cwd = canonical(rest.shift() ?? '.', invocation.cwd);
    const [, key, value = 'true'] = (flag === '-c' && /^([^=]+)(?:=(.*))?$/s.exec(rest.shift() ?? '')) || [];
    if (key) invocation.config.set(key, value);
  }
  const [name = 'help', ...words] = rest;
  if (/^(--)?version$/.test(name)) return success('git version 2 (a subset, in a browser)\n');
  const subcommand = SUBCOMMANDS.get(name);
  const advice =
    INSTEAD.get(name) ?? `There are only ${[...SUBCOMMANDS.keys()].join(', ')}. Ask the user to run anything else.`;
  if (!subcommand) return failure(`git ${name} is not supported here, and did nothing. ${advice}`);
  if (!(await invocation.files.stat(invocation.cwd)))
    throw fatal(`cannot change to '${invocation.cwd}': No such file or directory`);
  const options = parseOptions(words, subcommand.options);
  const repository =
    subcommand === init ? new Repository(invocation, invocation.cwd) : await Repository.find(invocation);
  const result = await subcommand.run(options, repository);
  return typeof result === 'string' ? success(result) : { ...success(), ...result };
}

export const git: typeof run = (args, invocation) =>
  run(args, invocation).catch((error) =>
    error instanceof Refusal ? failure(error.message, error.exitCode) : failure(`git: ${messageOf(error)}`, 128),
  );
