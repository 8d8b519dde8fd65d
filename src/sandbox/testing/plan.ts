import picomatch from 'picomatch';
import { absolutePath, shortPath } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import { RUN_ELSEWHERE, UsageError } from '../node/errors.ts';
import type { Dialect } from '../node/modules/resolve.ts';
import { Runtime } from '../node/runtime.ts';
import { isFile } from '../packages/manifests.ts';
import { expandGlobs } from '../packages/workspaces.ts';
import type { Process } from '../program.ts';
import type { TestRun } from './test-run.ts';

/** What Jest's or Vitest's command line and configuration ask for. */
export interface Plan {
  root: string;
  isTestFile(path: string): boolean;
  /** For the message when no file is found. */
  patterns: string[];
  /** Whether the command line wants this test file. */
  isChosen(path: string): boolean;
  namePattern: RegExp | undefined;
  environment: string;
  environmentOptions(name: string): object | undefined;
  /** Specifiers, from the root. */
  setupFiles: string[];
  serializers: string[];
  /** Where a package's mock may be, in `__mocks__`. */
  mockRoots: string[];
  alias(specifier: string): string[] | undefined;
  moduleRoots: string[];
  timeout: number;
  snapshots: 'update' | 'add' | 'keep';
  /** Called on the mocks before each test. */
  mockResets: ('clearAllMocks' | 'resetAllMocks' | 'restoreAllMocks')[];
  passWithNoTests: boolean;
  bail: boolean;
}

export type Flags = Record<string, string | boolean | undefined>;

/**
 * `valued` maps each spelling of an option that takes a value to its name. Other options are switches.
 * Only `project` may be given more than once.
 */
export function parseFlags(args: string[], valued: Record<string, string>): { flags: Flags; operands: string[] } {
  const flags: Flags = {};
  const operands: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [, spelled, value] = /^--?(\w[^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
    const name = spelled?.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    if (name === undefined) operands.push(...(arg === '--' ? [] : [arg]));
    else if (valued[name] === 'project') flags.project = [flags.project ?? [], value ?? rest.shift()].flat().join();
    else if (valued[name]) flags[valued[name]] = value ?? rest.shift();
    else flags[name] = value !== 'false';
  }
  return { flags, operands };
}

export const byOwnName = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, name]));

export function toRegExp(pattern: unknown, flags = ''): RegExp {
  try {
    return new RegExp(String(pattern), flags);
  } catch {
    throw new UsageError(`"${pattern}" is not a valid regular expression.`);
  }
}

/** Refuses settings that would change the results if they were ignored. */
export function refuseUnsupported(settings: object, names: string[]): void {
  const found = names.find((name) => [Reflect.get(settings, name)].flat().some(Boolean));
  if (found) throw new UsageError(`The setting "${found}" is not supported in this sandbox. ${RUN_ELSEWHERE}`);
}

/** The configuration file that was named, or else the first of `names` that exists. */
export async function findConfig({ files, cwd }: Process, named: Flags[string], names: string[], directory = cwd) {
  const paths = named ? [absolutePath(String(named), cwd)] : names.map((name) => absolutePath(name, directory));
  await files.load(paths);
  const path = paths.find((candidate) => isFile(files, candidate));
  if (named && !path) throw new UsageError(`There is no configuration file ${named}.`);
  return path;
}

/** The directories and configuration files that the entries of `projects` name. */
export function expandProjects({ files }: Process, root: string, globs: string[]) {
  return expandGlobs(files, root, globs).flatMap((path) => {
    if (!isFile(files, path)) return [{ directory: path, named: undefined as string | undefined }];
    return /\.([cm]?[jt]s|json)$/.test(path) ? [{ directory: parentOf(path), named: path }] : [];
  });
}

/** Those that `wanted` names, which may be globs. */
export function chooseProjects<Named extends { name: string }>(run: TestRun, all: Named[], wanted: Flags[string]) {
  if (wanted === undefined) return all;
  const chosen = all.filter(({ name }) => name && picomatch.isMatch(name, String(wanted).split(',')));
  if (chosen.length === 0)
    throw new UsageError(`No project is named ${wanted}. There are: ${all.map(({ name }) => name).join(', ')}`);
  run.filtered ||= chosen.length < all.length;
  return chosen;
}

/** Evaluates a configuration file in a process of its own. `prepare` may provide modules for it. */
export async function evaluateConfig<Config>(
  host: Process,
  run: TestRun,
  path: string,
  dialect: Dialect,
  prepare: (runtime: Runtime) => void = () => {},
): Promise<Config> {
  let config: Config | undefined;
  await Runtime.run(host, { dialect, argv: [], onRead: run.noteRead }, async (runtime) => {
    prepare(runtime);
    const exported = (await runtime.loader.import(path, path)).default;
    config = (await (typeof exported === 'function' ? exported({ mode: 'test', command: 'serve' }) : exported)) ?? {};
    // What a configuration sets, such as `TZ`, the tests inherit.
    Object.assign(host.env, runtime.process.env);
    return 0;
  });
  if (!config) throw new UsageError(`${shortPath(path)} could not be loaded.`);
  return config;
}
