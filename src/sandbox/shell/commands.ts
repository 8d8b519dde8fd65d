import { decoderFor, encodeText as encodeAs } from '../../workspace/text.ts';
import { decodeText } from '../byte-text.ts';
import { canonical } from '../file-names.ts';
import { npx } from './bins.ts';
import { type Call, type Command, failure, stdinOf, success } from './call.ts';
import { find } from './find.ts';
import { grep, rg } from './grep.ts';
import { ls } from './ls.ts';
import { parseOptions } from './options.ts';
import { packageManager } from './packages.ts';
import { shell } from './scripts.ts';
import { RESPELLED } from './spellings.ts';
import { trap } from './traps.ts';

const input = async (call: Call, operand = '-') =>
  operand === '-' ? stdinOf(call) : call.fileSystem.readFileBuffer(canonical(operand, call.context.cwd));

const realpath: Command = async (args, { context }) => {
  const { operands } = parseOptions(args, ['m s q canonicalize-missing no-symlinks']);
  if (operands.length === 0) return failure('realpath: missing operand');
  return success(operands.map((path) => `${canonical(path, context.cwd)}\n`).join(''));
};

const cmp: Command = async (args, call) => {
  const { operands, has } = parseOptions(args, ['s silent quiet']);
  const [one, other] = [await input(call, operands[0]), await input(call, operands[1])];
  const at = (one.length < other.length ? other : one).findIndex((_, index) => one[index] !== other[index]);
  if (at < 0) return success();
  return { ...success(has('s') ? '' : `${operands.join(' ')} differ: byte ${at + 1}\n`), exitCode: 1 };
};

const iconv: Command = async (args, call) => {
  const { operands, last } = parseOptions(args, ['f from-code =', 't to-code =']);
  if (operands.length > 1) return failure('iconv: give one file at a time');
  const [from, to] = [decoderFor(last('f') ?? 'utf-8').encoding, decoderFor(last('t') ?? 'utf-8').encoding];
  const text = new TextDecoder(from, { fatal: true }).decode(await input(call, operands[0]));
  return success(decodeText(encodeAs(text, { encoding: to, marked: /^utf-?16$/i.test(last('t') ?? '') })));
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
  ...RESPELLED,
  bash: shell,
  sh: shell,
  grep: grep('basic'),
  egrep: grep('extended'),
  fgrep: grep('fixed'),
  rg,
  find,
  ls,
  npm: packageManager('npm'),
  yarn: packageManager('yarn'),
  pnpm: packageManager('pnpm'),
  npx,
  pnpx: npx,
  cmp,
  git,
  iconv,
  realpath,
  trap,
  uname: async () => success('Linux\n'),
};
