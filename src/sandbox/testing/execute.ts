import { realTime } from '../node/event-loop.ts';
import { type Body, type Hook, namesOf, type Suite, suitesAround, type Test, testsIn } from './tree.ts';

/** One go at a test. */
export interface Trial {
  test: Test;
  errors: unknown[];
  /** Run after the `afterEach` hooks, last first. */
  cleanups: Body[];
  skipped: boolean;
  /** What the test and its hooks are given. */
  context?: unknown;
}

/** Thrown to leave a test that has marked itself skipped. */
export const SKIP = Symbol('skip');

/** Where Jest, Vitest and node:test differ in how a tree is run. */
export interface Semantics {
  /** Vitest runs a suite's after-hooks last first, and takes a function from a before-hook as one more. */
  unwinds: boolean;
  /** Whether a hook with one parameter more than it is given waits for `done`. */
  hooksTakeDone: boolean;
  /** What a hook is given outside any test. */
  bareContext?: object;
  timeout(): number;
  retries?(): number;
  /** Before the test's hooks. */
  start(trial: Trial): void;
  /** Straight after the test's body. */
  verify(trial: Trial): unknown;
}

export interface Outcome {
  names: string[];
  status: 'passed' | 'failed' | 'skipped';
  errors: unknown[];
}

export class Executor {
  current: Trial | undefined;
  readonly #semantics: Semantics;
  readonly #isWanted: (names: string[]) => boolean;
  readonly #record: (outcome: Outcome) => void;
  /** Fails the innermost call under way. */
  readonly #interrupts: ((error: unknown) => void)[] = [];

  constructor(semantics: Semantics, isWanted: (names: string[]) => boolean, record: (outcome: Outcome) => void) {
    this.#semantics = semantics;
    this.#isWanted = isWanted;
    this.#record = record;
  }

  /** Blames an uncaught error on the test or hook under way. False if there is none. */
  interrupt(error: unknown): boolean {
    const fail = this.#interrupts.at(-1);
    fail?.(error);
    return fail !== undefined;
  }

  /** Whether nothing in it failed. `doom` holds the errors of a `beforeAll` above it. */
  async run(node: Suite | Test, doom: unknown[] = []): Promise<boolean> {
    if (node.kind === 'test') return this.#runTest(node, doom);
    const isLive = doom.length === 0 && testsIn(node).some((test) => this.#willRun(test));
    const errors = isLive ? await this.open(node) : doom;
    let passed = true;
    for (const child of node.children) passed = (await this.run(child, errors)) && passed;
    return isLive ? (await this.close(node)) && passed : passed;
  }

  /** Runs the `beforeAll` hooks that have not run yet, and gives their errors. */
  async open(suite: Suite): Promise<unknown[]> {
    const errors: unknown[] = [];
    await this.#before(suite.hooks.beforeAll.splice(0), errors, (body) => suite.hooks.afterAll.unshift({ body }));
    return errors;
  }

  async close(suite: Suite): Promise<boolean> {
    const errors: unknown[] = [];
    await this.#after(suite.hooks.afterAll, errors);
    if (errors.length > 0) this.#record({ names: [...namesOf(suite), '(afterAll hook)'], status: 'failed', errors });
    return errors.length === 0;
  }

  get #context(): unknown {
    return this.current?.context ?? this.#semantics.bareContext;
  }

  #willRun(test: Test): boolean {
    const isOff = [...suitesAround(test), test].some(({ skip, todo }) => skip || todo);
    return test.body !== undefined && !isOff && this.#isWanted(namesOf(test));
  }

  async #runTest(test: Test, doom: unknown[]): Promise<boolean> {
    const names = namesOf(test);
    let result: Pick<Trial, 'errors' | 'skipped'> = { errors: doom, skipped: !this.#willRun(test) };
    if (!result.skipped && doom.length === 0) {
      let retries = test.retry ?? this.#semantics.retries?.() ?? 0;
      do result = await this.#try(test);
      while (result.errors.length > 0 && retries-- > 0);
    }
    const errors = result.skipped ? [] : result.errors;
    this.#record({ names, errors, status: result.skipped ? 'skipped' : errors.length > 0 ? 'failed' : 'passed' });
    return errors.length === 0;
  }

  async #try(test: Test): Promise<Trial> {
    const trial: Trial = { test, errors: [], cleanups: [], skipped: false };
    const { errors, cleanups } = trial;
    const outer = this.current;
    const suites = suitesAround(test);
    this.current = trial;
    this.#semantics.start(trial);
    await this.#before(
      suites.flatMap(({ hooks }) => hooks.beforeEach),
      errors,
      (cleanup) => cleanups.push(cleanup),
    );
    if (errors.length === 0) {
      const timeout = [...suites, test].findLast((node) => node.timeout !== undefined)?.timeout;
      await this.#call({ body: test.body as Body, timeout }, test.takesDone, errors);
      await this.#call({ body: () => this.#semantics.verify(trial), timeout }, false, errors);
      if (test.fails && errors.splice(0).length === 0)
        errors.push(new Error('This test is marked as failing, but it passed.'));
    }
    for (const { hooks } of suites.toReversed()) await this.#after(hooks.afterEach, errors);
    for (const body of cleanups.toReversed()) await this.#call({ body }, false, errors);
    this.current = outer;
    return trial;
  }

  async #before(hooks: Hook[], errors: unknown[], keep: (cleanup: Body) => void): Promise<void> {
    for (const hook of hooks) {
      const result = errors.length === 0 && (await this.#callHook(hook, errors));
      if (this.#semantics.unwinds && typeof result === 'function') keep(result as Body);
    }
  }

  async #after(hooks: Hook[], errors: unknown[]): Promise<void> {
    for (const hook of this.#semantics.unwinds ? hooks.toReversed() : hooks) await this.#callHook(hook, errors);
  }

  #callHook(hook: Hook, errors: unknown[]): Promise<unknown> {
    const given = this.#context === undefined ? 0 : 1;
    return this.#call(hook, this.#semantics.hooksTakeDone && hook.body.length > given, errors);
  }

  async #call({ body, timeout = this.#semantics.timeout() }: Hook, takesDone: boolean, errors: unknown[]) {
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const advice = takesDone
      ? 'Call done() when it is finished.'
      : 'A promise in it never settled, or it needs a longer time-out.';
    const expire = () => reject(new Error(`Timed out after ${timeout} ms. ${advice}`));
    const timer = timeout > 0 && timeout < 2 ** 31 ? realTime.setTimeout(expire, timeout) : undefined;
    const context = this.#context;
    // A throw after `done()` must still win.
    const done = (error?: unknown) => realTime.queueMicrotask(() => (error ? reject(error) : resolve(undefined)));
    this.#interrupts.push(reject);
    try {
      const result = body(...(context === undefined ? [] : [context]), ...(takesDone ? [done] : []));
      if (takesDone && result instanceof Promise) {
        result.catch(() => {});
        throw new Error('A test cannot both take a done callback and return a promise. Use one of them.');
      }
      if (!takesDone) Promise.resolve(result).then(resolve, reject);
      return await promise;
    } catch (error) {
      if (error !== SKIP) errors.push(error);
      promise.catch(() => {});
      return undefined;
    } finally {
      realTime.clearTimeout(timer);
      this.#interrupts.splice(this.#interrupts.indexOf(reject), 1);
    }
  }
}
