import { canonical } from '../file-names.ts';
import { type Command, failure, success } from './call.ts';
import { grep, rg } from './grep.ts';
import { parseOptions } from './options.ts';
import { npx, packageManager } from './packages.ts';
import { shell } from './scripts.ts';

const realpath: Command = async (args, { context }) => {
  const { operands } = parseOptions(args, ['m s q canonicalize-missing no-symlinks']);
  if (operands.length === 0) return failure('realpath: missing operand');
  return success(operands.map((path) => `${canonical(path, context.cwd)}\n`).join(''));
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
  realpath,
  uname: async () => success('Linux\n'),
};
