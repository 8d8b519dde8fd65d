import { absolutePath } from '../../agent/paths.ts';
import { nextTask } from '../node/event-loop.ts';
import { evaluate } from '../node/modules/compile.ts';
import { namespaceOf } from '../node/modules/namespace.ts';
import { runAsync, type Steps } from '../node/modules/steps.ts';
import { loadPack, type Pack } from '../node/packs.ts';
import { setGlobals } from '../node/realm.ts';
import { tsc } from '../node/tsc.ts';
import type { Program } from '../program.ts';
import { Declarations } from './declare.ts';
import { type Semantics, SKIP, type Trial } from './execute.ts';
import { fakeTimers } from './fake-timers.ts';
import { ModuleMocks } from './module-mocks.ts';
import type { Plan } from './plan.ts';
import { type Installed, runProjects } from './run-plan.ts';
import { Snapshots } from './snapshots.ts';
import { type FileRun, TestRun } from './test-run.ts';
import { type Body, createSuite, namesOf } from './tree.ts';
import { planVitest, type VitestConfig } from './vitest-config.ts';
import { createExpect, eventually, type Patience } from './vitest-expect.ts';
import { testsWith } from './vitest-fixtures.ts';

/** Replaces properties of `target`, and can put them all back. */
function stubsOn(target: object, assign: (name: string, value: unknown) => void) {
  const originals = new Map<string, PropertyDescriptor | undefined>();
  return {
    stub(name: string, value: unknown) {
      if (!originals.has(name)) originals.set(name, Object.getOwnPropertyDescriptor(target, name));
      assign(name, value);
    },
    restore() {
      for (const [name, original] of originals) {
        if (original) Object.defineProperty(target, name, original);
        else Reflect.deleteProperty(target, name);
      }
      originals.clear();
    },
  };
}

function createVi(run: FileRun, plan: Plan, library: Pack<'vitest'>, settings: { testTimeout: number }) {
  const { createMockInstance, ...spies } = library('@vitest/spy');
  const { env } = run.runtime.process;
  const mocks = new ModuleMocks(run, plan.mockRoots, 'import');
  const timers = fakeTimers(run.runtime, ['nextTick', 'queueMicrotask']);
  const globals = stubsOn(globalThis, (name, value) => setGlobals({ [name]: value }));
  const variables = stubsOn(env, (name, value) =>
    value === undefined ? delete env[name] : Reflect.set(env, name, value),
  );
  const imported = async (steps: Steps<unknown>) => namespaceOf((await runAsync(steps)).value, true);
  const mockObject = (object: object, spy?: boolean) =>
    library('@vitest/mocker').mockObject(
      {
        type: spy ? 'autospy' : 'automock',
        createMockInstance,
        globalConstructors: { Object, Function, RegExp, Array, Map },
      },
      object,
    );
  const automock = (spy?: boolean) => (actual: unknown) => ({
    ...mockObject({ ...namespaceOf(actual, true) }, spy),
    __esModule: true,
  });
  function mock(specifier: string, factory?: ((original: () => unknown) => unknown) | { spy?: boolean }): void {
    const actual = mocks.actual(specifier);
    if (typeof factory === 'function')
      mocks.set(
        specifier,
        ModuleMocks.awaited(() => factory(() => imported(actual()))),
      );
    else
      mocks.set(
        specifier,
        factory?.spy ? mocks.automatic(specifier, automock(true)) : mocks.usual(specifier, automock()),
      );
  }
  const unmock = (specifier: string) => mocks.set(specifier, null);
  const waitFor = (work: () => unknown, patience: number | Patience = {}) =>
    eventually(
      work,
      typeof patience === 'number' ? { timeout: patience } : patience,
      (ms) => timers.isFakeTimers() && timers.advanceTimersByTime(ms),
    );
  return {
    ...spies,
    ...timers,
    mock,
    doMock: mock,
    unmock,
    doUnmock: unmock,
    hoisted: (factory: () => unknown) => factory(),
    mocked: (value: unknown) => value,
    mockObject: (value: object, options?: { spy?: boolean }) => mockObject({ value }, options?.spy).value,
    importActual: (specifier: string) => imported(mocks.actual(specifier)()),
    importMock: (specifier: string) => imported(mocks.mocked(specifier, automock())),
    resetModules: () => void mocks.resetModules(),
    stubGlobal: globals.stub,
    unstubAllGlobals: globals.restore,
    stubEnv: variables.stub,
    unstubAllEnvs: variables.restore,
    getMockedSystemTime: () => (timers.isFakeTimers() ? new Date() : null),
    setConfig: (config: object) => void Object.assign(settings, config),
    waitFor,
    waitUntil: (work: () => unknown, patience?: number | Patience) =>
      waitFor(async () => (await work()) || Promise.reject(new Error('Timed out in waitUntil.')), patience),
  };
}

/** Types are not checked at run time, so every use of these passes, as it does in Vitest. */
const expectTypeOf: unknown = new Proxy(() => {}, {
  get: (_, key) => (key === 'then' ? undefined : expectTypeOf),
  apply: () => expectTypeOf,
});

async function install(run: FileRun, plan: Plan, config: VitestConfig): Promise<Installed> {
  const { runtime } = run;
  const { loader, process } = runtime;
  const library = (await loadPack(runtime.host, 'vitest'))(runtime.builtins.require);
  const { expect, chai, start, verify } = createExpect(library);
  const { format, plugins } = library('@vitest/pretty-format');
  const settings = { testTimeout: plan.timeout };
  const vi = createVi(run, plan, library, settings);
  const declarations = new Declarations(createSuite(''), {
    givesContext: true,
    printers: {
      format: (...args) => runtime.library('node-inspect-extracted').format(...args),
      pretty: (value) => runtime.inspect(value),
      variable: (value) => runtime.inspect(value),
    },
  });
  const snapshots = new Snapshots(run, plan.snapshots, {
    header: '// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html',
    key: (names, hint) => [...names, ...(hint ? [hint] : [])].join(' > '),
    format,
    plugins: [plugins.ReactTestComponent, plugins.ReactElement, plugins.Immutable, plugins.AsymmetricMatcher],
    ofError: (error) => error,
    checkProperties: (received, properties) => expect(received).toMatchObject(properties),
  });
  expect.extend(snapshots.matchers());
  Object.assign(expect, { addSnapshotSerializer: snapshots.addSerializer });
  run.detail = (error) => {
    const { showDiff, actual, expected } = Object(error);
    return (showDiff && library('@vitest/utils/diff').printDiffOrStringify(actual, expected)) || '';
  };

  let current: Trial | undefined;
  const onTestFinished = (cleanup: Body) => void current?.cleanups.push(cleanup);
  const onTestFailed = (react: Body) => onTestFinished((context) => current?.errors.length && react(context));
  const { describe } = declarations;
  const test = testsWith(declarations);
  const types = { expectTypeOf, assertType() {} };
  const api = {
    ...declarations.hooks(),
    ...types,
    describe,
    suite: describe,
    test,
    it: test,
    expect,
    assert: chai.assert,
    chai,
    vi,
    vitest: vi,
    onTestFinished,
    onTestFailed,
  };
  loader.provided.set('vitest', () => api);
  if (config.globals) setGlobals(api);
  Object.assign(process.env, { VITEST: 'true', MODE: 'test', DEV: '1', SSR: '1', BASE_URL: '/' }, config.env);
  loader.meta = { env: process.env };
  loader.loadsAssets = true;
  for (const [name, code] of Object.entries(config.define ?? {})) {
    const value = typeof code === 'string' ? evaluate(`(${code})`, 'define') : code;
    const variable = /^(?:process|import\.meta)\.env\.(\w+)$/.exec(name)?.[1];
    if (variable) process.env[variable] = String(value);
    else setGlobals({ [name]: value });
  }

  const semantics: Semantics = {
    unwinds: true,
    hooksTakeDone: false,
    timeout: () => settings.testTimeout,
    retries: () => Number(config.retry ?? 0),
    verify,
    start(trial) {
      for (const reset of plan.mockResets) vi[reset]();
      if (config.unstubEnvs) vi.unstubAllEnvs();
      if (config.unstubGlobals) vi.unstubAllGlobals();
      snapshots.startTest(namesOf(trial.test), trial.test === current?.test);
      current = trial;
      const skip = (condition: unknown = true) => {
        trial.skipped = condition !== false;
        if (trial.skipped) throw SKIP;
      };
      trial.context = {
        task: start(trial),
        expect,
        skip,
        onTestFinished,
        onTestFailed,
        signal: new AbortController().signal,
      };
    },
  };
  // A rejection that the last test left unhandled fails the run.
  return { declarations, semantics, snapshots, settle: () => nextTask().then(nextTask) };
}

export const vitest: Program = async (host) => {
  const run = new TestRun(host, 'vitest');
  const planned = await planVitest(host, run);
  const projects = planned.map(({ plan, config }) => ({
    plan,
    install: (file: FileRun) => install(file, plan, config),
  }));
  let exitCode = await runProjects(host, run, 'bundler', projects);
  // Tests of types are judged by the compiler alone.
  for (const { plan, config } of planned.filter(({ config }) => config.typecheck?.enabled)) {
    const named = config.typecheck?.tsconfig;
    const project = named ? ['-p', absolutePath(named, plan.root)] : [];
    const failed = await tsc({ ...host, cwd: plan.root, argv: ['tsc', '--noEmit', ...project] });
    if (failed) exitCode = 1;
    else host.stdout('Type errors: none\n');
  }
  return exitCode;
};
