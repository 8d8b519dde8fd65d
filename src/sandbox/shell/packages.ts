// npm, yarn and pnpm, as far as they need no network.
import type { ExecResult } from 'just-bash/browser';
import { canonical, childOf, upwardFrom } from '../file-names.ts';
import { type Manifest, readJson } from '../packages/manifests.ts';
import { type Reader, readingFrom } from '../packages/reader.ts';
import { chooseWorkspaces, type Package, workspacesOf } from '../packages/workspaces.ts';
import { npx, runBin } from './bins.ts';
import { type Call, type Command, failure, quoted, subshell, success } from './call.ts';
import { cannotRun, INSTALL_ADVICE } from './unavailable.ts';

type Manager = 'npm' | 'yarn' | 'pnpm';

/** The releases whose behaviour is followed. */
const VERSIONS = { npm: '10.0.0', yarn: '1.22.0', pnpm: '9.0.0' };
const INSTALLING =
  /^(i|install|ci|add|update|up|upgrade|uninstall|remove|rm|link|audit|outdated|view|info|publish|create)$/;
const LIFECYCLE: Record<string, string> = { test: 'test', t: 'test', tst: 'test', start: 'start', stop: 'stop' };
const DIRECTORY_FLAG = /^(?:--prefix|--cwd|--dir|-C)(?:=(.*))?$/;
/** To pnpm, `-w` means the root. */
const WORKSPACE_FLAG = { npm: /^(?:--workspace|-w)(?:=(.*))?$/, pnpm: /^(?:--filter|-F)(?:=(.*))?$/, yarn: undefined };

/** Runs each step until one fails, or with `goesOn`, all of them. */
async function inTurn<Step>(steps: Step[], run: (step: Step) => Promise<ExecResult>, goesOn = false) {
  const total = success();
  for (const step of steps) {
    const { stdout, stderr, exitCode } = await run(step);
    total.stdout += stdout;
    total.stderr += stderr;
    total.exitCode ||= exitCode;
    if (exitCode !== 0 && !goesOn) break;
  }
  return total;
}

function runScripts(call: Call, { directory, manifest }: Package, event: string, args: string[], silent: boolean) {
  const { name = '', version = '', scripts = {} } = manifest;
  const bins = upwardFrom(directory).map((above) => childOf(above, 'node_modules/.bin'));
  const steps = [`pre${event}`, event, `post${event}`].filter((step) => Object.hasOwn(scripts, step));
  return inTurn(steps, async (step) => {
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
    const result = await subshell(call, script, { cwd: directory, env, nested: true });
    const banner = `\n> ${name && version ? `${name}@${version} ` : ''}${step}\n> ${script}\n\n`;
    return { ...result, stdout: (silent ? '' : banner) + result.stdout };
  });
}

/** npm keeps every flag before `--` for itself. yarn and pnpm hand on all that follows the script's name. */
function parse(manager: Manager, given: string[]) {
  const [words, flags, selectors]: [string[], string[], string[]] = [[], [], []];
  const args = [...given];
  let directory = '.';
  for (let arg = args.shift(); arg !== undefined && arg !== '--'; arg = args.shift()) {
    const [elsewhere, workspace] = [DIRECTORY_FLAG.exec(arg), WORKSPACE_FLAG[manager]?.exec(arg)];
    const verb = manager === 'yarn' && words.length === 0 ? arg : '';
    if (elsewhere) directory = elsewhere[1] ?? args.shift() ?? '.';
    else if (workspace || verb === 'workspace') selectors.push(workspace?.[1] ?? args.shift() ?? '');
    else if (verb === 'workspaces') flags.push('--workspaces');
    else if (verb !== 'foreach') (arg.startsWith('-') ? flags : words).push(arg);
    if (manager === 'npm' || words.length <= (words[0] === 'run' ? 1 : 0)) continue;
    if (args[0] === '--') args.shift();
    break;
  }
  const has = (flag: RegExp) => flags.some((each) => flag.test(each));
  const spans = selectors.length > 0 || has(/^(-ws|-r|--recursive|--workspaces)$/);
  return { words: [...words, ...args], directory, has, selectors: spans ? selectors : undefined };
}

/** The package that a directory is in. With `selectors`, the workspaces around it that they choose. */
function packagesAt(files: Reader, from: string, selectors: string[] | undefined): Package[] {
  for (const directory of upwardFrom(from)) {
    const workspaces = selectors ? workspacesOf(files, directory) : [];
    if (selectors && workspaces.length > 0) return chooseWorkspaces(workspaces, selectors, from);
    const manifest = !selectors && readJson<Manifest>(files, childOf(directory, 'package.json'));
    if (manifest) return [{ directory, manifest }];
  }
  return [];
}

/** pnpm also takes a regular expression between slashes. */
function scriptsNamed(manager: Manager, { scripts = {} }: Manifest, event: string): string[] {
  const pattern = manager === 'pnpm' && /^\/(.+)\/$/.exec(event)?.[1];
  return Object.keys(scripts).filter((name) => (pattern ? new RegExp(pattern).test(name) : name === event));
}

export const packageManager =
  (manager: Manager): Command =>
  async (args, call) => {
    const { words, directory, has, selectors } = parse(manager, args);
    const [verb = 'install', ...rest] = words;
    if (words.length === 0 && has(/^(-v|--version)$/)) return success(`${VERSIONS[manager]}\n`);
    if (INSTALLING.test(verb)) return cannotRun(`${manager} ${verb}`, INSTALL_ADVICE);
    const [isRun, isExec] = [/^run(-script)?$/.test(verb), /^(exec|x|dlx)$/.test(verb)];
    if (isExec && !selectors) return npx(rest, call);
    if (manager === 'npm' && !isRun && !isExec && !Object.hasOwn(LIFECYCLE, verb))
      return cannotRun(`npm ${verb}`, 'npm test, npm start, npm run and npx work.');
    const event = isRun ? rest.shift() : (LIFECYCLE[verb] ?? verb);
    const from = canonical(directory, call.context.cwd);
    const packages = await readingFrom(call.files)((files) => packagesAt(files, from, selectors));
    if (packages.length === 0)
      return selectors
        ? failure(`${manager} error No workspace was found${selectors.map((each) => ` for ${each}`).join(',')}.`)
        : failure(`${manager} error There is no package.json here or above. Run the tool itself, as in npx jest.`, 254);

    async function runIn(home: Package): Promise<ExecResult> {
      const { scripts = {} } = home.manifest;
      const lines = Object.entries(scripts).map(([name, script]) => `  ${name}\n    ${script}\n`);
      if (event === undefined) return success(`Scripts:\n${lines.join('')}`);
      if (isExec) return subshell(call, quoted(['npx', ...rest]), { cwd: home.directory });
      const named = scriptsNamed(manager, home.manifest, event);
      if (named.length > 0) return inTurn(named, (name) => runScripts(call, home, name, rest, has(/^(-s|--silent)$/)));
      const isElsewhere = packages.some(({ manifest }) => scriptsNamed(manager, manifest, event).length > 0);
      if (has(/^--if-present$/) || (manager !== 'npm' && isElsewhere)) return success();
      const bin = manager === 'npm' || selectors ? undefined : await runBin(call, event, rest, home.directory);
      const known = Object.keys(scripts).join(', ') || 'none';
      return bin ?? failure(`${manager} error Missing script: "${event}". There are: ${known}.`);
    }
    return inTurn(packages, runIn, manager === 'npm' || has(/^--no-bail$/));
  };
