import { runNow } from '../node/modules/steps.ts';
import { loadPack, type Pack } from '../node/packs.ts';
import { setGlobals } from '../node/realm.ts';
import type { Program } from '../program.ts';
import { Declarations } from './declare.ts';
import type { Semantics } from './execute.ts';
import { fakeTimers } from './fake-timers.ts';
import { type JestConfig, planJest } from './jest-config.ts';
import { ModuleMocks } from './module-mocks.ts';
import type { Plan } from './plan.ts';
import { type Installed, runProjects } from './run-plan.ts';
import { Snapshots } from './snapshots.ts';
import { type FileRun, TestRun } from './test-run.ts';
import { createSuite, namesOf, type Test } from './tree.ts';

type Matchers = { not: object } & Record<'resolves' | 'rejects', { not: object }>;

interface Settings {
  timeout: number;
  retries: number;
}

/** The `jest` object. */
function createJest(run: FileRun, plan: Plan, library: Pack<'jest'>, settings: Settings) {
  const mocker = new (library('jest-mock').ModuleMocker)(globalThis);
  const mocks = new ModuleMocks(run, plan.mockRoots, 'require');
  const automock = (actual: unknown) => mocker.generateFromMetadata(mocker.getMetadata(actual) ?? {});
  const mock = (specifier: string, factory?: () => unknown) =>
    mocks.set(specifier, factory ? ModuleMocks.made(factory) : mocks.usual(specifier, automock));
  const unmock = (specifier: string) => mocks.set(specifier, null);
  const { useFakeTimers, useRealTimers, ...timers } = fakeTimers(run.runtime, []);
  const chained = {
    mock,
    doMock: mock,
    unstable_mockModule: (specifier: string, factory: () => unknown) =>
      mocks.set(specifier, ModuleMocks.awaited(factory)),
    setMock: (specifier: string, exports: unknown) => mock(specifier, () => exports),
    unmock,
    dontMock: unmock,
    useFakeTimers: (options?: object | string) => useFakeTimers(typeof options === 'object' ? options : {}),
    useRealTimers,
    resetModules: () => mocks.resetModules(),
    clearAllMocks: () => mocker.clearAllMocks(),
    resetAllMocks: () => mocker.resetAllMocks(),
    restoreAllMocks: () => mocker.restoreAllMocks(),
    setTimeout: (timeout: number) => Object.assign(settings, { timeout }),
    retryTimes: (retries: number) => Object.assign(settings, { retries }),
    isolateModules(work: () => void) {
      const restore = mocks.resetModules();
      try {
        work();
      } finally {
        restore();
      }
    },
  };
  const jest = {
    ...chained,
    ...timers,
    now: () => Date.now(),
    fn: mocker.fn.bind(mocker),
    spyOn: mocker.spyOn.bind(mocker),
    replaceProperty: mocker.replaceProperty.bind(mocker),
    isMockFunction: mocker.isMockFunction.bind(mocker),
    mocked: (value: unknown) => value,
    requireActual: (specifier: string) => runNow(mocks.actual(specifier)()),
    requireMock: (specifier: string) => runNow(mocks.mocked(specifier, automock)),
    createMockFromModule: (specifier: string) => runNow(mocks.automatic(specifier, automock)()),
    async isolateModulesAsync(work: () => Promise<void>) {
      const restore = mocks.resetModules();
      await work().finally(restore);
    },
  };
  for (const [name, call] of Object.entries(chained))
    Reflect.set(jest, name, (...args: unknown[]) => {
      Reflect.apply(call, undefined, args);
      return jest;
    });
  // Names that later versions dropped.
  return Object.assign(jest, {
    genMockFunction: jest.fn,
    genMockFn: jest.fn,
    genMockFromModule: jest.createMockFromModule,
    resetModuleRegistry: jest.resetModules,
    runTimersToTime: jest.advanceTimersByTime,
  });
}

async function install(run: FileRun, plan: Plan, config: JestConfig): Promise<Installed> {
  const { runtime } = run;
  const library = (await loadPack(runtime.host, 'jest'))(runtime.builtins.require);
  const { expect } = library('expect');
  const { format, plugins } = library('pretty-format');
  const settings = { timeout: plan.timeout, retries: 0 };
  const jest = createJest(run, plan, library, settings);
  const pretty = (value: unknown) => format(value, { maxDepth: 1, min: true });
  const declarations = new Declarations(createSuite(''), {
    givesContext: false,
    printers: {
      format: (...args) => runtime.library('node-inspect-extracted').format(...args),
      pretty,
      variable: (value) => (Object(value) === value ? pretty(value) : String(value)),
    },
  });
  const snapshots = new Snapshots(run, plan.snapshots, {
    header: '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing',
    key: (names, hint) => names.join(' ') + (hint ? `: ${hint}` : ''),
    format,
    plugins: Object.values(plugins),
    ofError: (error) => error.message,
    checkProperties: (received, properties) => expect(received).toMatchObject(properties as never),
  });
  expect.extend(snapshots.matchers() as never);
  Object.assign(expect, { addSnapshotSerializer: snapshots.addSerializer });

  const { describe } = declarations;
  const test = declarations.tests();
  const variants = {
    xdescribe: describe.skip,
    fdescribe: describe.only,
    xtest: test.skip,
    xit: test.skip,
    fit: test.only,
  };
  const api = { ...declarations.hooks(), ...variants, describe, test, it: test, expect: withAliases(expect), jest };
  setGlobals({ ...config.globals, ...api });
  runtime.loader.provided.set('@jest/globals', () => api);
  if (JSON.stringify([config.preset, config.transform]).includes('ts-jest')) runtime.loader.importsInPlace = /\.tsx?$/;
  runtime.process.env.JEST_WORKER_ID = '1';
  if (config.fakeTimers?.enableGlobally) jest.useFakeTimers(config.fakeTimers);

  let last: Test | undefined;
  const semantics: Semantics = {
    unwinds: false,
    hooksTakeDone: true,
    timeout: () => settings.timeout,
    retries: () => settings.retries,
    start({ test: started }) {
      if (config.resetModules) jest.resetModules();
      for (const reset of plan.mockResets) jest[reset]();
      expect.extractExpectedAssertionsErrors();
      expect.setState({ currentTestName: namesOf(started).join(' '), testPath: run.file });
      snapshots.startTest(namesOf(started), started === last);
      last = started;
    },
    verify({ errors }) {
      if (errors.length === 0) errors.push(...expect.extractExpectedAssertionsErrors().map(({ error }) => error));
    },
  };
  return { declarations, semantics, snapshots };
}

/** Jest 30 dropped these names, and most suites are older. */
const ALIASES = {
  toBeCalled: 'toHaveBeenCalled',
  toBeCalledTimes: 'toHaveBeenCalledTimes',
  toBeCalledWith: 'toHaveBeenCalledWith',
  lastCalledWith: 'toHaveBeenLastCalledWith',
  nthCalledWith: 'toHaveBeenNthCalledWith',
  toReturn: 'toHaveReturned',
  toReturnTimes: 'toHaveReturnedTimes',
  toReturnWith: 'toHaveReturnedWith',
  lastReturnedWith: 'toHaveLastReturnedWith',
  nthReturnedWith: 'toHaveNthReturnedWith',
  toThrowError: 'toThrow',
};

function withAliases<Expect extends (actual: unknown) => Matchers>(expect: Expect): Expect {
  return new Proxy(expect, {
    apply(target, _self, args) {
      const all: Matchers = Reflect.apply(target, undefined, args);
      for (const group of [all, all.resolves, all.rejects])
        for (const [alias, name] of Object.entries(ALIASES))
          for (const matchers of [group, group.not]) Reflect.set(matchers, alias, Reflect.get(matchers, name));
      return all;
    },
  });
}

export const jest: Program = async (host) => {
  const run = new TestRun(host, 'jest');
  const projects = (await planJest(host, run)).map(({ plan, config }) => ({
    plan,
    install: (file: FileRun) => install(file, plan, config),
  }));
  return runProjects(host, run, 'jest', projects);
};
