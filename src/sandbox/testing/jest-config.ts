import picomatch from 'picomatch';
import { absolutePath } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import { ancestry, type Manifest, readJson } from '../packages/manifests.ts';
import type { Process } from '../program.ts';
import type { FakeOptions } from './fake-timers.ts';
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

export interface JestConfig {
  projects?: (string | JestConfig)[];
  displayName?: string | { name: string };
  globalSetup?: string;
  snapshotSerializers?: string[];
  rootDir?: string;
  roots?: string[];
  preset?: string;
  transform?: object;
  testMatch?: string[];
  testRegex?: string | string[];
  testPathIgnorePatterns?: string[];
  modulePathIgnorePatterns?: string[];
  moduleNameMapper?: Record<string, string | string[]>;
  modulePaths?: string[];
  moduleDirectories?: string[];
  setupFiles?: string[];
  setupFilesAfterEnv?: string[];
  testEnvironment?: string;
  testEnvironmentOptions?: object;
  testURL?: string;
  testTimeout?: number;
  globals?: object;
  fakeTimers?: FakeOptions & { enableGlobally?: boolean };
  clearMocks?: boolean;
  resetMocks?: boolean;
  restoreMocks?: boolean;
  resetModules?: boolean;
  passWithNoTests?: boolean;
  collectCoverage?: boolean;
}

const VALUED = {
  ...byOwnName(
    'config rootDir testNamePattern testPathPattern testPathIgnorePatterns testMatch testRegex testTimeout testEnvironment',
  ),
  ...byOwnName('maxWorkers reporters outputFile coverageDirectory coverageReporters collectCoverageFrom shard'),
  selectProjects: 'project',
  c: 'config',
  t: 'testNamePattern',
  w: 'maxWorkers',
  env: 'testEnvironment',
  testPathPatterns: 'testPathPattern',
};
const CONFIG_NAMES = ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts', 'json'].map((extension) => `jest.config.${extension}`);
const UNSUPPORTED = [
  'globalTeardown',
  'automock',
  'resolver',
  'runner',
  'snapshotResolver',
  'shard',
  'findRelatedTests',
  'listTests',
  'json',
];
const TEST_MATCH = ['**/__tests__/**/*.?([mc])[jt]s?(x)', '**/?(*.)+(spec|test).?([mc])[jt]s?(x)'];

type Written = [config: JestConfig, directory: string];

async function readConfig(host: Process, run: TestRun, named: Flags[string], places: string[]): Promise<Written> {
  if (String(named).startsWith('{')) return [JSON.parse(String(named)), host.cwd];
  for (const directory of places) {
    const path = await findConfig(host, named, [...CONFIG_NAMES, 'package.json'], directory);
    if (!path) continue;
    if (!path.endsWith('/package.json'))
      return [await evaluateConfig<JestConfig>(host, run, path, 'jest'), parentOf(path)];
    const { jest, name } = readJson<Manifest>(host.files, path) ?? {};
    if (jest) run.noteRead(path);
    return [{ displayName: name, ...Object(jest) }, parentOf(path)];
  }
  return [{}, places[0] ?? host.cwd];
}

/** A project takes nothing over from the configuration that lists it. */
async function projectsOf(host: Process, run: TestRun, [config, directory]: Written): Promise<Written[]> {
  const root = absolutePath(config.rootDir ?? '.', directory);
  const projects: Written[] = [];
  for (const entry of config.projects ?? []) {
    if (typeof entry !== 'string')
      projects.push([{ ...entry, rootDir: entry.rootDir?.replace('<rootDir>', root) }, root]);
    else
      for (const place of expandProjects(host, root, [entry.replace('<rootDir>', root)]))
        projects.push(await readConfig(host, run, place.named, [place.directory]));
  }
  return config.projects?.length ? projects : [[config, directory]];
}

export async function planJest(host: Process, run: TestRun): Promise<{ plan: Plan; config: JestConfig }[]> {
  const { flags, operands } = parseFlags(host.argv.slice(1), VALUED);
  const top = await readConfig(host, run, flags.config, [...ancestry(host.cwd)]);
  run.verbose = flags.verbose === true;
  run.filtered = ['config', 'rootDir', 'testMatch', 'testRegex', 'testPathIgnorePatterns'].some(
    (name) => name in flags,
  );
  if (flags.coverage ?? top[0].collectCoverage) run.notes.push('Coverage is not measured in this sandbox.');
  refuseUnsupported({ ...top[0], projects: flags.projects }, [...UNSUPPORTED, 'projects']);
  const all = (await projectsOf(host, run, top)).map(([written, directory]) => {
    const config: JestConfig = { passWithNoTests: top[0].passWithNoTests, ...written, ...flags };
    const name = Object(config.displayName).name ?? config.displayName ?? '';
    return { name, config, plan: planProject(host, config, directory, flags, operands) };
  });
  const chosen = chooseProjects(run, all, flags.project);
  const setUps = [top, ...chosen.map(({ config, plan }): Written => [{ ...config, rootDir: '.' }, plan.root])].flatMap(
    ([{ globalSetup, rootDir = '.' }, directory]) =>
      globalSetup ? absolutePath(globalSetup.replace('<rootDir>', '.'), absolutePath(rootDir, directory)) : [],
  );
  // All that it can leave for the tests is files and variables.
  for (const path of new Set(setUps)) await evaluateConfig(host, run, path, 'jest');
  return chosen;
}

function planProject(host: Process, config: JestConfig, directory: string, flags: Flags, operands: string[]): Plan {
  refuseUnsupported({ ...config, preset: !/^(ts-jest|undefined)/.test(String(config.preset)) }, [
    ...UNSUPPORTED,
    'preset',
  ]);
  const root = absolutePath(config.rootDir ?? '.', directory);
  const rooted = (texts: string | string[] = []) => [texts].flat().map((text) => text.replaceAll('<rootDir>', root));
  const paths = (texts: string[]) => rooted(texts).map((text) => absolutePath(text, root));
  const regExps = (texts?: string | string[]) => rooted(texts).map((text) => toRegExp(text));
  const patterns = rooted(config.testRegex ?? config.testMatch ?? TEST_MATCH);
  const [negated, globs] = [
    patterns.filter((glob) => glob.startsWith('!')),
    patterns.filter((glob) => !glob.startsWith('!')),
  ];
  const matches = config.testRegex
    ? (path: string) => regExps(patterns).some((pattern) => pattern.test(path))
    : picomatch(globs, { dot: true, ignore: negated.map((glob) => glob.slice(1)) });
  const ignored = [...regExps(config.testPathIgnorePatterns), ...regExps(config.modulePathIgnorePatterns)];
  const roots = paths(config.roots ?? ['.']);
  const wanted = [...operands, ...(flags.testPathPattern ? [String(flags.testPathPattern)] : [])];
  const mappers = Object.entries(config.moduleNameMapper ?? {}).map(
    ([from, to]) => [toRegExp(from), rooted(to)] as const,
  );
  return {
    root,
    patterns,
    isTestFile: (path) =>
      /\.[cm]?[jt]sx?$/.test(path) &&
      matches(path) &&
      roots.some((each) => path.startsWith(`${each}/`)) &&
      !ignored.some((pattern) => pattern.test(path)),
    isChosen: (path) =>
      wanted.length === 0 || wanted.some((word) => absolutePath(word, host.cwd) === path || mentions(word, path)),
    namePattern: flags.testNamePattern ? toRegExp(flags.testNamePattern, 'i') : undefined,
    environment: config.testEnvironment ?? 'node',
    environmentOptions: () => ({ ...(config.testURL && { url: config.testURL }), ...config.testEnvironmentOptions }),
    setupFiles: rooted([...(config.setupFiles ?? []), ...(config.setupFilesAfterEnv ?? [])]),
    serializers: rooted(config.snapshotSerializers),
    mockRoots: roots,
    alias(specifier) {
      const [pattern, targets] = mappers.find(([from]) => from.test(specifier)) ?? [];
      const groups = pattern?.exec(specifier);
      return targets?.map((target) => target.replace(/\$(\d+)/g, (_, index) => groups?.[index] ?? ''));
    },
    moduleRoots: paths([...(config.modulePaths ?? []), ...(config.moduleDirectories ?? [])]),
    timeout: Number(config.testTimeout ?? 5000),
    snapshots: flags.u || flags.updateSnapshot ? 'update' : (flags.ci ?? host.env.CI) ? 'keep' : 'add',
    mockResets: (
      [
        ['clearMocks', 'clearAllMocks'],
        ['resetMocks', 'resetAllMocks'],
        ['restoreMocks', 'restoreAllMocks'],
      ] as const
    )
      .filter(([setting]) => config[setting])
      .map(([, call]) => call),
    passWithNoTests: config.passWithNoTests ?? false,
    bail: Boolean(flags.bail ?? flags.b),
  };
}

/** Jest takes its arguments as regular expressions. The shell may also have put in any file name at all. */
function mentions(word: string, path: string): boolean {
  try {
    return new RegExp(word, 'i').test(path);
  } catch {
    return path.includes(word);
  }
}
