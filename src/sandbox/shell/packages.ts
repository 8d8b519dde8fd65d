// npm, npx, yarn and pnpm, as far as they need no network.
import type { ExecResult } from 'just-bash/browser';
import { messageOf } from '../../agent/failure.ts';
import { decodeText } from '../byte-text.ts';
import { codeOf } from '../file-error.ts';
import { canonical, childOf, nameOf, upwardFrom } from '../file-names.ts';
import { PROGRAMS } from '../program.ts';
import { type Call, type Command, failure, quoted, subshell, success } from './call.ts';
import { cannotRun, INSTALL_ADVICE } from './unavailable.ts';

interface Manifest {
  name?: string;
  version?: string;
  scripts?: Record<string, string>;
  bin?: string | Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

type Manager = 'npm' | 'yarn' | 'pnpm';

/** The releases whose behaviour is followed. */
const VERSIONS = { npm: '10.0.0', yarn: '1.22.0', pnpm: '9.0.0' };
const INSTALLING =
  /^(i|install|ci|add|update|up|upgrade|uninstall|remove|rm|link|audit|outdated|view|info|publish|create)$/;
const LIFECYCLE: Record<string, string> = { test: 'test', t: 'test', tst: 'test', start: 'start', stop: 'stop' };
const DIRECTORY_FLAG = /^(?:--prefix|--cwd|--dir|-C)(?:=(.*))?$/;

async function manifestIn({ files }: Call, directory: string): Promise<Manifest | undefined> {
  const path = childOf(directory, 'package.json');
  try {
    return JSON.parse(decodeText(await files.read(path)).replace(/^\uFEFF/, '')) ?? {};
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new Error(`${path} cannot be read: ${messageOf(error)}`);
  }
}

function binOf({ name = '', bin }: Manifest, wanted: string): string | undefined {
  const bins = typeof bin === 'string' ? { [nameOf(name)]: bin } : { ...bin };
  if (Object.hasOwn(bins, wanted)) return bins[wanted];
  return name === wanted ? Object.values(bins)[0] : undefined;
}

/** Runs a program of ours, or of a package installed at `directory`. `undefined` when there is none of that name. */
export async function runBin(
  call: Call,
  name: string,
  args: string[],
  directory: string,
): Promise<ExecResult | undefined> {
  const run = (...command: string[]) => subshell(call, quoted([...command, ...args]), { nested: true });
  if (Object.hasOwn(PROGRAMS, name)) return run(name);
  const { dependencies, devDependencies } = (await manifestIn(call, directory)) ?? {};
  for (const candidate of new Set([name, ...Object.keys({ ...dependencies, ...devDependencies })])) {
    const home = canonical(`node_modules/${candidate}`, directory);
    const bin = binOf((await manifestIn(call, home).catch(() => undefined)) ?? {}, name);
    if (bin) return run('node', canonical(bin, home));
  }
  return undefined;
}

export const npx: Command = async (words, call) => {
  const args = [...words];
  while (args[0]?.startsWith('-')) if (/^(-p|--package)$/.test(args.shift() ?? '')) args.shift();
  const name = args.shift()?.replace(/(?<=.)@[^@]*$/, '');
  if (!name) return failure('npx: name the program to run.');
  if (args[0] === '--') args.shift();
  for (const directory of upwardFrom(call.context.cwd)) {
    const result = await runBin(call, name, args, directory);
    if (result) return result;
  }
  return cannotRun(`npx ${name}`, `It is not in node_modules. ${INSTALL_ADVICE}`);
};

async function runScripts(
  call: Call,
  directory: string,
  manifest: Manifest,
  event: string,
  args: string[],
  silent: boolean,
) {
  const { name = '', version = '', scripts = {} } = manifest;
  const bins = upwardFrom(directory).map((above) => childOf(above, 'node_modules/.bin'));
  const total = success();
  for (const step of [`pre${event}`, event, `post${event}`].filter((step) => Object.hasOwn(scripts, step))) {
    const script = `${scripts[step]} ${quoted(step === event ? args : [])}`.trim();
    const env = {
      PATH: [...bins, call.context.env.get('PATH')].join(':'),
      INIT_CWD: call.context.cwd,
      npm_lifecycle_event: step,
      npm_lifecycle_script: scripts[step] ?? '',
      npm_package_json: childOf(directory, 'package.json'),
      npm_package_name: name,
      npm_package_version: version,
    };
    const { stdout, stderr, exitCode } = await subshell(call, script, { cwd: directory, env, nested: true });
    const banner = `\n> ${name && version ? `${name}@${version} ` : ''}${step}\n> ${script}\n\n`;
    total.stdout += (silent ? '' : banner) + stdout;
    total.stderr += stderr;
    if (exitCode !== 0) return { ...total, exitCode };
  }
  return total;
}

/** npm keeps every flag before `--` for itself. yarn and pnpm hand on all that follows the script's name. */
function parse(manager: Manager, args: string[]) {
  const [words, flags]: [string[], string[]] = [[], []];
  let directory = '.';
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    const named = words.length > (words[0] === 'run' ? 1 : 0);
    const elsewhere = DIRECTORY_FLAG.exec(arg);
    if (arg === '--' || (manager !== 'npm' && named)) {
      words.push(...args.slice(arg === '--' ? at + 1 : at));
      break;
    }
    if (elsewhere) directory = elsewhere[1] ?? args[++at] ?? '.';
    else (arg.startsWith('-') ? flags : words).push(arg);
  }
  return { words, directory, has: (flag: RegExp) => flags.some((given) => flag.test(given)) };
}

export const packageManager =
  (manager: Manager): Command =>
  async (args, call) => {
    const { words, directory, has } = parse(manager, args);
    const [verb = 'install', ...rest] = words;
    if (words.length === 0 && has(/^(-v|--version)$/)) return success(`${VERSIONS[manager]}\n`);
    if (INSTALLING.test(verb)) return cannotRun(`${manager} ${verb}`, INSTALL_ADVICE);
    if (/^(exec|x|dlx)$/.test(verb)) return npx(rest, call);
    if (has(/^(-w|-ws|-r|-F|--recursive|--(workspaces?|filter)(=.*)?)$/) || /^workspaces?$/.test(verb))
      return cannotRun(`${manager} across workspaces`, `cd into each package, and run ${manager} there.`);
    const isRun = /^run(-script)?$/.test(verb);
    if (manager === 'npm' && !isRun && !Object.hasOwn(LIFECYCLE, verb))
      return cannotRun(`npm ${verb}`, 'npm test, npm start, npm run and npx work.');
    const event = isRun ? rest.shift() : (LIFECYCLE[verb] ?? verb);
    for (const home of upwardFrom(canonical(directory, call.context.cwd))) {
      const manifest = await manifestIn(call, home);
      if (!manifest) continue;
      const scripts = manifest.scripts ?? {};
      const lines = Object.entries(scripts).map(([name, script]) => `  ${name}\n    ${script}\n`);
      if (event === undefined) return success(`Scripts:\n${lines.join('')}`);
      if (Object.hasOwn(scripts, event)) return runScripts(call, home, manifest, event, rest, has(/^(-s|--silent)$/));
      if (has(/^--if-present$/)) return success();
      const bin = manager === 'npm' ? undefined : await runBin(call, event, rest, home);
      return (
        bin ??
        failure(`${manager} error Missing script: "${event}". There are: ${Object.keys(scripts).join(', ') || 'none'}.`)
      );
    }
    return failure(
      `${manager} error There is no package.json here or above. Run the tool itself, as in npx jest.`,
      254,
    );
  };
