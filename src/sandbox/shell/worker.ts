import { Bash, defineCommand, getCommandNames } from 'just-bash/browser';
import { toLatin1 } from '../../agent/bytes.ts';
import { messageOf } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Dispatch } from '../../agent/log/records.ts';
import { SCRATCH } from '../../agent/paths.ts';
import { decodeText, encodeText } from '../byte-text.ts';
import { serveWorker } from '../channel.ts';
import { canonical, isRooted, nameOf } from '../file-names.ts';
import { PROGRAMS } from '../program.ts';
import type { Dispatched, Files, ShellHost, ShellJob, ShellWorker } from '../protocol.ts';
import { type Call, type Command, failure, stdinOf } from './call.ts';
import { COMMANDS } from './commands.ts';
import { ShellFileSystem } from './file-system.ts';
import { lookUp } from './scripts.ts';
import { type Taps, taps } from './taps.ts';
import { cannotRun, INSTALL_ADVICE } from './unavailable.ts';

const ENVIRONMENT = { HOME: SCRATCH, TMPDIR: SCRATCH, USER: 'user', LANG: 'C.UTF-8', SHELL: '/bin/bash', CI: 'true' };
/** The command behind every name that is not built in. */
const LOOK_UP = 'bash-look-up';

/** The time-out is what ends a long command, so just-bash's counts of steps are set out of the way. */
const STEPS = 1e9;
const EXECUTION_LIMITS = {
  maxCommandCount: STEPS,
  maxLoopIterations: STEPS,
  maxAwkIterations: STEPS,
  maxSedIterations: STEPS,
  maxJqIterations: STEPS,
  maxWorkUnits: STEPS,
  maxStringLength: LIMITS.fileBytes,
  maxOutputSize: LIMITS.fileBytes,
};

const filesOf = (host: Call['host']): Files => ({
  stat: (path) => host.call('stat', path),
  list: (path) => host.call('list', path),
  read: (path) => host.call('read', path),
  search: (path) => host.call('search', path),
  isGuarded: (path) => host.call('isGuarded', path),
  write: (path, bytes) => host.call('write', path, bytes),
  append: (path, bytes) => host.call('append', path, bytes),
  makeDirectory: (path) => host.call('makeDirectory', path),
  remove: (path) => host.call('remove', path),
});

/** What this shell has dispatched and not yet told. */
class Journal {
  /** The argument lists of the programs that a package script started. */
  readonly nestedCalls = new WeakSet<string[]>();
  readonly redirects = new Set<string>();
  readonly #commands = new Map<string, Dispatch>();

  add(argv: string[], nested = false): void {
    const command = nested ? { argv, nested } : { argv };
    this.#commands.set(JSON.stringify(command), command);
  }

  take(): Dispatched {
    const dispatched = { commands: [...this.#commands.values()], redirects: [...this.redirects] };
    this.#commands.clear();
    return dispatched;
  }
}

const program =
  (name: string, journal: Journal): Command =>
  async (args, call) => {
    const { host, context } = call;
    if (PROGRAMS[name] === 'python' && args[0] === '-m' && args[1] === 'pip') return cannotRun('pip', INSTALL_ADVICE);
    const job = { argv: [name, ...args], cwd: context.cwd, env: { ...context.exportedEnv }, stdin: stdinOf(call) };
    const stop = () => void host.call('stopPrograms');
    context.signal?.addEventListener('abort', stop);
    try {
      const { stdout, stderr, exitCode } = await host.call(
        'program',
        job,
        journal.nestedCalls.has(args),
        journal.take(),
      );
      return { stdout: decodeText(stdout), stderr: decodeText(stderr), exitCode };
    } finally {
      context.signal?.removeEventListener('abort', stop);
    }
  };

async function run(job: ShellJob, host: Call['host']) {
  const journal = new Journal();
  const programs = Object.keys(PROGRAMS).filter((name) => job.python || PROGRAMS[name] !== 'python');
  const own = Object.entries({ ...COMMANDS, [LOOK_UP]: lookUp });
  own.push(...programs.map((name): [string, Command] => [name, program(name, journal)]));
  const commands = new Set([...getCommandNames(), ...own.map(([name]) => name)]);
  const files = filesOf(host);
  const fileSystem = new ShellFileSystem(files, commands);
  fileSystem.stdin = toLatin1(job.stdin);

  /** `/bin/rm` is `rm`, to the rules as to the shell. */
  const plain = (name: string, cwd: string) =>
    name.includes('/') && !isRooted(canonical(name, cwd)) ? nameOf(canonical(name, cwd)) : name;
  Object.assign(taps, {
    dispatch(name, args, { cwd, nested }, stdin) {
      journal.add([plain(name, cwd), ...args], job.nested || nested);
      if (stdin !== undefined) fileSystem.stdin = stdin;
    },
    route(name, args, { cwd, nested }) {
      if (job.nested || nested) journal.nestedCalls.add(args);
      const known = plain(name, cwd);
      return commands.has(known) && known !== LOOK_UP ? [known, args] : [LOOK_UP, [name, ...args]];
    },
    redirect: (path) => void (isRooted(path) && journal.redirects.add(path)),
  } satisfies Taps);

  const bash = new Bash({
    fs: fileSystem,
    cwd: job.cwd,
    env: { ...ENVIRONMENT, ...job.env, PWD: job.cwd },
    defenseInDepth: false,
    executionLimits: EXECUTION_LIMITS,
    customCommands: own.map(([name, command]) =>
      defineCommand(name, (args, context) => command(args, { context, files, fileSystem, host })),
    ),
  });
  const { stdout, stderr, exitCode } = await bash
    .exec(job.command, { stdin: fileSystem.stdin, stdinKind: 'bytes' })
    .catch((error) => failure(`bash: ${messageOf(error)}`));
  return { stdout: encodeText(stdout), stderr: encodeText(stderr), exitCode, ...journal.take() };
}

serveWorker<ShellHost, ShellWorker>((channel) => ({
  ready() {},
  run(job) {
    // What `timeout` gave up on may still be at work, and must not reach the files of this worker's next job.
    let over = false;
    const call: typeof channel.call = (...request) =>
      over ? Promise.reject(new Error('The command has ended.')) : channel.call(...request);
    return run(job, { call }).finally(() => {
      over = true;
    });
  },
}));
