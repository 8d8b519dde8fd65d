import picomatch from 'picomatch';
import { absolutePath, nameOf } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import type { Runtime } from '../node/runtime.ts';
import { type Manifest, readJson } from '../packages/manifests.ts';
import type { Process } from '../program.ts';
import { ModuleMocks } from './module-mocks.ts';
import {
  byOwnName,
  chooseProjects,
  evaluateConfig,
  expandProjects,
  type Flags,
  findConfig,
  type Plan,
  parseFlags,
  refuseUnsupported,
  toRegExp,
} from './plan.ts';
import type { TestRun } from './test-run.ts';

type Aliases = Record<string, string> | { find: string | RegExp; replacement: string }[];

export interface VitestConfig {
  name?: string | { label: string };
  projects?: Entry[];
  workspace?: Entry[] | string;
  typecheck?: { enabled?: boolean; tsconfig?: string };
  snapshotSerializers?: string[];
  root?: string;
  dir?: string;
  include?: string[];
  exclude?: string | string[];
  alias?: Aliases;
  setupFiles?: string | string[];
  environment?: string;
  environmentOptions?: { jsdom?: object; happyDOM?: object };
  env?: Record<string, string>;
  globals?: boolean;
  testTimeout?: number;
  retry?: number;
  clearMocks?: boolean;
  mockReset?: boolean;
  restoreMocks?: boolean;
  unstubEnvs?: boolean;
  unstubGlobals?: boolean;
  passWithNoTests?: boolean;
  browser?: { enabled?: boolean };
  /** From Vite's part of the configuration. */
  define?: Record<string, unknown> | undefined;
}

interface ViteConfig extends Pick<VitestConfig, 'root' | 'define'> {
  resolve?: { alias?: Aliases };
  test?: VitestConfig;
}

/** An entry of `projects`: a glob, or a configuration. */
type Entry = string | (ViteConfig & { extends?: true | string });
type Written = [config: ViteConfig, directory: string];

const VALUED = {
  ...byOwnName(
    'config root dir testNamePattern testTimeout environment exclude reporter outputFile pool maxWorkers retry bail project shard mode',
  ),
  c: 'config',
  r: 'root',
  t: 'testNamePattern',
};
const CONFIG_NAMES = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((end) => `${tool}.config.${end}`),
);
const WORKSPACE_NAMES = ['ts', 'mts', 'js', 'mjs', 'json'].map((end) => `vitest.workspace.${end}`);
const UNSUPPORTED = ['globalSetup', 'includeSource', 'shard', 'browser', 'bench', 'related', 'list'];
const DEFAULTS = { include: ['**/*.{test,spec}.?(c|m)[jt]s?(x)'], exclude: ['**/node_modules/**', '**/.git/**'] };
const PLUGIN = /^(@vitejs\/|@[\w-]+\/vite|(@[\w-]+\/)?(vite-|unplugin-|rollup-plugin-))/;

function merge(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (base?.constructor !== Object || over?.constructor !== Object) return over ?? base;
  return Object.fromEntries(
    Object.keys({ ...base, ...over }).map((key) => [key, merge(Reflect.get(base, key), Reflect.get(over, key))]),
  );
}

/** Vite cannot run here, so its helpers are ours and its plugins do nothing. */
function standInForVite({ loader }: Runtime): void {
  const api = {
    defineConfig: (config: unknown) => config,
    defineProject: (config: unknown) => config,
    defineWorkspace: (config: unknown) => config,
    coverageConfigDefaults: { exclude: [] },
    mergeConfig: merge,
    loadEnv: () => ({}),
    configDefaults: DEFAULTS,
    defaultInclude: DEFAULTS.include,
    defaultExclude: DEFAULTS.exclude,
  };
  for (const name of ['vite', 'vitest/config', 'vitest']) loader.provided.set(name, () => api);
  const inert = new Proxy(() => ({}), { get: (plugin, key) => (key === 'then' ? undefined : plugin) });
  loader.substitute = (_id, specifier) => (PLUGIN.test(specifier) ? ModuleMocks.made(() => inert) : undefined);
  loader.ignored = PLUGIN;
}

function aliasFrom(lists: (Aliases | undefined)[], root: string): Plan['alias'] {
  const aliases = lists.flatMap((list = []) =>
    Array.isArray(list) ? list : Object.entries(list).map(([find, replacement]) => ({ find, replacement })),
  );
  return (specifier) => {
    const alias = aliases.find(({ find }) =>
      typeof find === 'string' ? `${specifier}/`.startsWith(find.replace(/\/?$/, '/')) : find.test(specifier),
    );
    const target = alias && specifier.replace(alias.find, alias.replacement);
    return target === undefined ? undefined : [target, absolutePath(`./${target}`, root)];
  };
}

async function readConfig(host: Process, run: TestRun, named: Flags[string], directory: string): Promise<Written> {
  const path = await findConfig(host, named, CONFIG_NAMES, directory);
  if (!path) return [{}, directory];
  return [await evaluateConfig<ViteConfig>(host, run, path, 'bundler', standInForVite), parentOf(path)];
}

async function projectsOf(host: Process, run: TestRun, top: Written): Promise<Written[]> {
  const [vite, root] = top;
  const { projects: listed, workspace = listed } = vite.test ?? {};
  const named = typeof workspace === 'string' ? absolutePath(workspace, root) : undefined;
  const path = Array.isArray(workspace) ? undefined : await findConfig(host, named, WORKSPACE_NAMES, root);
  const entries = path ? await evaluateConfig<Entry[]>(host, run, path, 'bundler', standInForVite) : workspace;
  if (!Array.isArray(entries)) return [top];
  const projects: Written[] = [];
  const globs = entries.filter((entry) => typeof entry === 'string');
  for (const place of expandProjects(host, root, globs))
    projects.push(await readConfig(host, run, place.named, place.directory));
  for (const entry of entries.filter((entry) => typeof entry !== 'string')) {
    const other =
      typeof entry.extends === 'string' && (await readConfig(host, run, absolutePath(entry.extends, root), root));
    const base = other ? other[0] : entry.extends ? vite : {};
    projects.push([merge(base, entry) as ViteConfig, root]);
  }
  return projects;
}

export async function planVitest(host: Process, run: TestRun): Promise<{ plan: Plan; config: VitestConfig }[]> {
  const { flags, operands } = parseFlags(host.argv.slice(1), VALUED);
  const command = /^(run|watch|dev|bench|related|list)$/.test(operands[0] ?? '') ? operands.shift() : 'run';
  const base = absolutePath(String(flags.root ?? '.'), host.cwd);
  const top = await readConfig(host, run, flags.config, base);
  run.verbose = flags.reporter === 'verbose';
  run.filtered = ['config', 'root', 'dir', 'exclude'].some((name) => name in flags);
  if (flags.coverage) run.notes.push('Coverage is not measured in this sandbox.');
  const { exclude: _excluded, root: _root, typecheck, ...overrides } = flags;
  const checksTypes = typecheck ?? flags['typecheck.enabled'] ?? flags['typecheck.only'];
  const all = (await projectsOf(host, run, top)).map(([vite, directory]) => {
    const { passWithNoTests } = top[0].test ?? {};
    const config: VitestConfig = { passWithNoTests, define: vite.define, ...vite.test, ...overrides };
    if (checksTypes !== undefined) config.typecheck = { ...config.typecheck, enabled: Boolean(checksTypes) };
    const root = absolutePath(config.root ?? vite.root ?? (vite === top[0] ? base : '.'), directory);
    const manifest = flags.project ? readJson<Manifest>(host.files, `${root}/package.json`) : undefined;
    const name = Object(config.name).label ?? config.name ?? manifest?.name ?? nameOf(root);
    return { name, config, plan: planProject(host, { ...vite, test: config }, root, flags, operands) };
  });
  const chosen = chooseProjects(run, all, flags.project);
  for (const config of [top[0].test ?? {}, ...chosen.map((project) => project.config)])
    refuseUnsupported(
      { ...config, browser: flags.browser ?? config.browser?.enabled, [String(command)]: true },
      UNSUPPORTED,
    );
  return chosen;
}

function planProject(host: Process, vite: ViteConfig, root: string, flags: Flags, operands: string[]): Plan {
  const config = vite.test ?? {};
  const directory = absolutePath(config.dir ?? '.', root);
  const patterns = config.include ?? DEFAULTS.include;
  const ignore = [config.exclude ?? DEFAULTS.exclude, flags.exclude ? String(flags.exclude) : []].flat();
  const matches = picomatch(patterns, { dot: true, ignore: ignore.flatMap((glob) => [glob, `${glob}/**`]) });
  const files = (list: string | string[] = []) =>
    [list].flat().map((file) => (/\.[cm]?[jt]sx?$/.test(file) ? absolutePath(file, root) : file));
  return {
    root,
    patterns,
    isTestFile: (file) => file.startsWith(`${directory}/`) && matches(file.slice(directory.length + 1)),
    isChosen: (file) =>
      operands.length === 0 ||
      operands.some(
        (word) =>
          file.slice(root.length).toLowerCase().includes(word.toLowerCase()) ||
          file.startsWith(absolutePath(word, host.cwd)),
      ),
    namePattern: flags.testNamePattern ? toRegExp(flags.testNamePattern) : undefined,
    environment: flags.dom ? 'happy-dom' : (config.environment ?? 'node'),
    environmentOptions: (name) => config.environmentOptions?.[name === 'jsdom' ? name : 'happyDOM'],
    setupFiles: files(config.setupFiles),
    serializers: files(config.snapshotSerializers),
    mockRoots: [root],
    alias: aliasFrom([config.alias, vite.resolve?.alias], root),
    moduleRoots: [],
    timeout: Number(config.testTimeout ?? 5000),
    snapshots: flags.u || flags.update ? 'update' : host.env.CI ? 'keep' : 'add',
    mockResets: (
      [
        ['clearMocks', 'clearAllMocks'],
        ['mockReset', 'resetAllMocks'],
        ['restoreMocks', 'restoreAllMocks'],
      ] as const
    )
      .filter(([setting]) => config[setting])
      .map(([, call]) => call),
    passWithNoTests: config.passWithNoTests ?? false,
    bail: Boolean(flags.bail),
  };
}
