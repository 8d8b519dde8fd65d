import { decodeText } from '../byte-text.ts';
import { canonical } from '../file-names.ts';
import { type Command, failure, stdinOf, success } from './call.ts';
import { grep, rg } from './grep.ts';
import { parseOptions } from './options.ts';
import { npx, packageManager } from './packages.ts';
import { shell } from './scripts.ts';

const realpath: Command = async (args, { context }) => {
  const { operands } = parseOptions(args, ['m s q canonicalize-missing no-symlinks']);
  if (operands.length === 0) return failure('realpath: missing operand');
  return success(operands.map((path) => `${canonical(path, context.cwd)}\n`).join(''));
};

/** just-bash's does not read stdin unless told to. */
const paste: Command = async (args, { context }) => {
  const { operands } = parseOptions(args, ['s serial', 'd delimiters =']);
  return (await context.origCommand?.(operands.length > 0 ? args : [...args, '-'])) ?? success();
};

let gitScript: typeof import('../git/main.ts') | undefined;

const git: Command = async (args, call) => {
  const { host, files, context } = call;
  gitScript ??= Function(`${decodeText(await host.call('asset', 'sandbox/git.js'))};return exported`)();
  const invocation = { files, cwd: context.cwd, env: { ...context.exportedEnv }, stdin: stdinOf(call) };
  return (await gitScript?.git(args, invocation)) ?? failure('git did not load.');
};

/** Our own commands, beside just-bash's or in their place. */
export const COMMANDS: Record<string, Command> = {
  bash: shell,
  sh: shell,
  grep: grep('basic'),
  egrep: grep('extended'),
  fgrep: grep('fixed'),
  rg,
  npm: packageManager('npm'),
  yarn: packageManager('yarn'),
  pnpm: packageManager('pnpm'),
  npx,
  pnpx: npx,
  git,
  paste,
  realpath,
  uname: async () => success('Linux\n'),
};
