import { absolutePath, shortPath } from '../../agent/paths.ts';
import type { Process } from '../program.ts';
import { loadEnvFile, NODE_VERSION } from './builtins/process.ts';
import { UsageError } from './errors.ts';
import { decodeSource, evaluate } from './modules/compile.ts';
import { mentionsIn } from './modules/prefetch.ts';
import type { Dialect } from './modules/resolve.ts';
import { setGlobals } from './realm.ts';
import type { Runtime } from './runtime.ts';

const TAKES_VALUE =
  /^(-[epCr]|-pe|--(eval|print|require|import|loader|experimental-loader|input-type|env-file(-if-exists)?|conditions|tsconfig|project|test-(name-pattern|skip-pattern|timeout|reporter(-destination)?|concurrency)))$/;
/** Loaders that add what is built in here. */
export const TYPESCRIPT_LOADER =
  /^(tsx|ts-node|@swc-node|@swc\/register|esbuild-register|tsconfig-paths\/register)(\/|$)/;
const EVAL_GLOBALS = ['assert', 'child_process', 'fs', 'os', 'path', 'readline', 'stream', 'url', 'util', 'zlib'];
const UNSETTLED_AWAIT = 13;

export interface Invocation {
  /** The values of each option, by any of its names. */
  option(...names: string[]): string[];
  operands: string[];
  dialect: Dialect;
  preloads: string[];
}

/** Node's options end at the first operand; the rest belong to the script. */
export function parseInvocation([program, ...args]: string[]): Invocation {
  const options: [string, string][] = [];
  const operands: string[] = [];
  const option = (...names: string[]) => options.filter(([name]) => names.includes(name)).map(([, value]) => value);
  for (let arg = args.shift(); arg !== undefined && arg !== '--'; arg = args.shift()) {
    const [, name, value] = /^(-[^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name) options.push([name, value ?? (TAKES_VALUE.test(name) && args[0] !== '-e' ? args.shift() : '') ?? '']);
    else if (operands.push(arg) && option('--test').length === 0) break;
  }
  const loaders = option('-r', '--require', '--import', '--loader', '--experimental-loader');
  const preloads = loaders.filter((loader) => !TYPESCRIPT_LOADER.test(loader));
  const dialect = program === 'node' && preloads.length === loaders.length ? 'node' : 'bundler';
  return { option, operands: [...operands, ...args], dialect, preloads };
}

/** Sets up what `--env-file`, `--require` and `--import` ask for. */
async function preload(runtime: Runtime, { option, preloads }: Invocation): Promise<void> {
  const { files } = runtime.host;
  const optional = option('--env-file-if-exists').filter((file) => files.stat(absolutePath(file, runtime.cwd)));
  for (const file of [...option('--env-file'), ...optional]) loadEnvFile(runtime, file);
  for (const specifier of preloads) await runtime.loader.import(specifier, `${runtime.cwd}/[preload]`);
}

async function runCode(runtime: Runtime, code: string, { option }: Invocation): Promise<void> {
  const { loader, builtins } = runtime;
  const file = `${runtime.cwd}/[eval]${runtime.options.dialect === 'node' ? '' : '.ts'}`;
  await runtime.loop.hold(loader.prefetch(mentionsIn(code), file));
  setGlobals(
    Object.fromEntries(
      EVAL_GLOBALS.filter((name) => code.includes(`${name}.`)).map((name) => [name, builtins.require(name)]),
    ),
  );
  if (option('-p', '--print', '-pe').length === 0)
    return loader.runMain(
      file,
      new TextEncoder().encode(code),
      option('--input-type')[0] === 'module' ? 'module' : undefined,
    );
  setGlobals({ require: loader.createRequire(file), __dirname: '.' });
  console.log(evaluate(code, file));
}

/** The file that `node <name>` runs, which may leave out its extension. */
async function findEntry(runtime: Runtime, path: string): Promise<string> {
  await runtime.loop.hold(runtime.loader.prefetchFiles([path]));
  const file = runtime.loader.identify(path, path, 'require');
  if (!file.startsWith('/')) throw new UsageError(`Cannot find module '${shortPath(path)}': there is no such file.`);
  return file;
}

const inlineCodeOf = ({ option }: Invocation) => option('-e', '--eval', '-p', '--print', '-pe').at(-1);

/** The script that will run, if there is one, and what it sees in `process.argv`. */
export function planMain({ cwd }: Process, invocation: Invocation) {
  const [first, ...rest] = invocation.operands;
  const hasScript = inlineCodeOf(invocation) === undefined && first !== undefined && first !== '-';
  const file = absolutePath(hasScript ? first : '[eval]', cwd);
  return { hasScript, file, argv: hasScript ? [file, ...rest] : invocation.operands };
}

/** Resolves when the main module has been evaluated. Its timers may still be pending. */
export async function runMain(runtime: Runtime, invocation: Invocation): Promise<void> {
  const { host, loader, loop } = runtime;
  const { option } = invocation;
  const { hasScript, file } = planMain(host, invocation);
  const main = async () => {
    if (option('-v', '--version').length > 0) return host.stdout(`v${NODE_VERSION}\n`);
    await preload(runtime, invocation);
    if (!hasScript) return runCode(runtime, inlineCodeOf(invocation) ?? decodeSource(host.stdin), invocation);
    const entry = await findEntry(runtime, file);
    return option('-c', '--check').length > 0 ? loader.check(entry) : loader.runMain(entry);
  };
  if (await loop.outlasts(main())) return;
  host.stderr('A top-level await never settled: nothing is left that could resolve its promise.\n');
  runtime.exit(UNSETTLED_AWAIT);
}
