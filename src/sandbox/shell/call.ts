import type { ExecResult, ResolvedCommandContext } from 'just-bash/browser';
import { fromLatin1 } from '../../agent/bytes.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { shellWord } from '../../agent/shell-word.ts';
import type { Channel } from '../channel.ts';
import { canonical } from '../file-names.ts';
import type { Files, ShellHost, ShellWorker } from '../protocol.ts';
import type { Top } from '../searching/walk.ts';
import type { ShellFileSystem } from './file-system.ts';

/** What a command of ours is given: just-bash's context, and the rest of this run. */
export interface Call {
  context: ResolvedCommandContext;
  files: Files;
  fileSystem: ShellFileSystem;
  host: Pick<Channel<ShellHost, ShellWorker>, 'call'>;
}

export type Command = (args: string[], call: Call) => Promise<ExecResult>;

export const success = (stdout = ''): ExecResult => ({ stdout, stderr: '', exitCode: 0 });

export const failure = (message: string, exitCode = 1): ExecResult => ({
  stdout: '',
  stderr: `${message}\n`,
  exitCode,
});

export const quoted = (words: string[]): string =>
  words.map((word) => (/^[\w./:@-]+$/.test(word) ? word : shellWord(word))).join(' ');

export const stdinOf = ({ context }: Call): Bytes => fromLatin1(context.stdin as unknown as string);

export const topOf = (label: string, { context }: Call): Top => ({
  path: label ? canonical(label, context.cwd) : '',
  prefix: label.replace(/\/?$/, '/'),
});

/** Runs a script in a shell of its own, which inherits stdin and the exported variables. All that a `nested` one dispatches is recorded so. */
export async function subshell(
  { context }: Call,
  script: string,
  { cwd = context.cwd, env = {}, stdin = context.stdin as unknown as string, nested = false } = {},
): Promise<ExecResult> {
  if (!context.exec) throw new Error('There is no shell to run it in.');
  const { stdout, stderr, exitCode } = await context.exec(script, {
    cwd,
    env: { ...context.exportedEnv, PWD: cwd, ...env },
    stdin,
    stdinKind: 'bytes',
    signal: context.signal,
    ...(nested && { nested }),
  });
  return { stdout, stderr, exitCode };
}

/** Runs just-bash's command of the same name. */
export const original = async ({ context }: Call, args: string[]): Promise<ExecResult> =>
  (await context.origCommand?.(args)) ?? failure('command not found', 127);
