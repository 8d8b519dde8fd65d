import picomatch from 'picomatch';
import { absolutePath } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import type { Runtime } from '../node/runtime.ts';
import type { Process } from '../program.ts';
import { ModuleMocks } from './module-mocks.ts';
import { byOwnName, evaluateConfig, findConfig, type Plan, parseFlags, refuseUnsupported, toRegExp } from './plan.ts';
import type { TestRun } from './test-run.ts';

type Aliases = Record<string, string> | { find: string | RegExp; replacement: string }[];

export interface VitestConfig {
  root?: string;
  dir?: string;
  include?: string[];
  exclude?: string | string[];
  alias?: Aliases;
  setupFiles?: string | string[];
  environment?: string;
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
const UNSUPPORTED = [
  'projects',
  'project',
  'workspace',
  'globalSetup',
  'includeSource',
  'snapshotSerializers',
  'shard',
  'browser',
  'bench',
  'related',
  'list',
];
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

export async function planVitest(host: Process, run: TestRun): Promise<{ plan: Plan; config: VitestConfig }> {
  const { flags, operands } = parseFlags(host.argv.slice(1), VALUED);
  const command = /^(run|watch|dev|bench|related|list)$/.test(operands[0] ?? '') ? operands.shift() : 'run';
  const base = absolutePath(String(flags.root ?? '.'), host.cwd);
  const path = await findConfig(host, flags.config, CONFIG_NAMES, base);
  const vite = path ? await evaluateConfig<ViteConfig>(host, run, path, 'bundler', standInForVite) : {};
  const { exclude: alsoExcluded, root: _, ...overrides } = flags;
  const config: VitestConfig = { define: vite.define, ...vite.test, ...overrides };
  refuseUnsupported(
    { ...config, browser: flags.browser ?? config.browser?.enabled, [String(command)]: true },
    UNSUPPORTED,
  );
  const root = absolutePath(config.root ?? vite.root ?? base, path ? parentOf(path) : base);
  const directory = absolutePath(config.dir ?? '.', root);
  const patterns = config.include ?? DEFAULTS.include;
  const ignore = [config.exclude ?? DEFAULTS.exclude, alsoExcluded ? String(alsoExcluded) : []].flat();
  const matches = picomatch(patterns, { dot: true, ignore: ignore.flatMap((glob) => [glob, `${glob}/**`]) });
  run.verbose = flags.reporter === 'verbose';
  run.filtered = ['config', 'root', 'dir', 'exclude'].some((name) => name in flags);
  if (flags.coverage) run.notes.push('Coverage is not measured in this sandbox.');
  const plan: Plan = {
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
    setupFiles: [config.setupFiles ?? []]
      .flat()
      .map((file) => (/\.[cm]?[jt]sx?$/.test(file) ? absolutePath(file, root) : file)),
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
  return { plan, config };
}
