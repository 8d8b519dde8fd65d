// The module `node:test`. Unlike Jest's, its tests start as they are declared, and a test may declare more.
import { nextTask } from '../node/event-loop.ts';
import { Executor, type Trial } from './execute.ts';
import { createMockTracker } from './node-mock.ts';
import type { FileRun } from './test-run.ts';
import {
  applyOnly,
  type Body,
  createSuite,
  type HookKind,
  namesOf,
  type Options,
  type Suite,
  type Test,
} from './tree.ts';

interface NodeTestOptions {
  isWanted(names: string[]): boolean;
  honoursOnly: boolean;
  timeout: number;
}

/** A file or a running test, whose children run in the order that they were declared. */
interface Queue {
  suite: Suite;
  tail: Promise<unknown>;
  failures: number;
  /** The errors of its `before` hooks. */
  doom: unknown[];
}

const queueFor = (suite: Suite, tail: Promise<unknown>): Queue => ({ suite, tail, failures: 0, doom: [] });

export function createNodeTest(run: FileRun, { isWanted, honoursOnly, timeout }: NodeTestOptions) {
  const { runtime } = run;
  const root = queueFor(createSuite(''), runtime.loop.hold(nextTask()));
  const subtests = new Map<Trial, Queue & { plan?: number; count: number }>();
  /** The suite whose body is running. */
  let collecting: Suite | undefined;
  const collections: Promise<unknown>[] = [];

  const executor = new Executor(
    { unwinds: false, hooksTakeDone: true, timeout: () => timeout, start, verify, bareContext: { diagnostic() {} } },
    isWanted,
    run.record,
  );
  runtime.onUncaught = (error) => executor.interrupt(error) || run.fail(error);

  function enqueue(queue: Queue, node: Suite | Test): Promise<void> {
    const done = queue.tail.then(async () => {
      await Promise.all(collections);
      if (honoursOnly && queue === root) applyOnly(root.suite);
      queue.doom.push(...(await executor.open(queue.suite)));
      if (!(await executor.run(node, queue.doom))) queue.failures++;
    });
    queue.tail = done;
    return done;
  }

  function declare(kind: 'test' | 'suite', marks: Options, args: unknown[], queue: Queue): Promise<void> {
    const body = args.find((arg) => typeof arg === 'function') as Body | undefined;
    const name = typeof args[0] === 'string' ? args[0] : body?.name || '<anonymous>';
    const options = { ...(args.find((arg) => typeof arg === 'object') as Options), ...marks };
    const parent = collecting ?? queue.suite;
    const node: Suite | Test =
      kind === 'suite'
        ? createSuite(name, parent, options)
        : { ...options, kind, name, parent, body: body ?? (() => {}), takesDone: (body?.length ?? 0) > 1 };
    parent.children.push(node);
    if (node.kind === 'suite') collect(node, body);
    return parent === queue.suite ? enqueue(queue, node) : Promise.resolve();
  }

  function collect(suite: Suite, body: Body | undefined): void {
    const outer = collecting;
    const fail = (error: unknown) => run.record({ names: namesOf(suite), status: 'failed', errors: [error] });
    collecting = suite;
    try {
      const result = body?.({ name: suite.name });
      if (result instanceof Promise) collections.push(result.catch(fail));
    } catch (error) {
      fail(error);
    }
    collecting = outer;
  }

  const currentQueue = () => (executor.current && subtests.get(executor.current)) ?? root;
  const hook = (kind: HookKind, suite: () => Suite) => (body: Body, options?: Options) =>
    void suite().hooks[kind].push({ body, timeout: options?.timeout });
  const hooksOn = (suite: () => Suite) => ({
    before: hook('beforeAll', suite),
    after: hook('afterAll', suite),
    beforeEach: hook('beforeEach', suite),
    afterEach: hook('afterEach', suite),
  });

  function start(trial: Trial): void {
    const { test } = trial;
    const queue = {
      ...queueFor(createSuite(test.name, test.parent), Promise.resolve()),
      count: 0,
      plan: Reflect.get(test, 'plan'),
    };
    const mock = createMockTracker(runtime);
    const assert = runtime.builtins.require('assert') as Record<string, Body>;
    const skip = () => {
      trial.skipped = true;
    };
    const counted =
      (work: Body): Body =>
      (...args) => {
        queue.count++;
        return work(...args);
      };
    subtests.set(trial, queue);
    trial.cleanups.push(mock.reset);
    trial.context = {
      ...hooksOn(() => queue.suite),
      name: test.name,
      fullName: namesOf(test).join(' > '),
      filePath: run.file,
      signal: new AbortController().signal,
      mock,
      skip,
      todo: skip,
      runOnly() {},
      diagnostic: (message: string) => runtime.host.stdout(`${message}\n`),
      plan: (plan: number) => void Object.assign(queue, { plan }),
      test: counted((...args) => declare('test', {}, args, queue)),
      assert: new Proxy({}, { get: (_, name: string) => assert[name] && counted(assert[name]) }),
    };
  }

  async function finish(queue: Queue): Promise<boolean> {
    for (let tail: unknown; tail !== queue.tail; ) {
      tail = queue.tail;
      await tail;
    }
    return (await executor.close(queue.suite)) && queue.failures === 0;
  }

  async function verify(trial: Trial): Promise<void> {
    const queue = subtests.get(trial);
    if (queue && !(await finish(queue))) throw new Error('A subtest or a hook of this test failed.');
    if (queue?.plan !== undefined && queue.plan !== queue.count)
      throw new Error(`The plan was for ${queue.plan} assertions, but there were ${queue.count}.`);
  }

  function declarer(kind: 'test' | 'suite') {
    const marked =
      (marks: Options) =>
      (...args: unknown[]) =>
        declare(kind, marks, args, currentQueue());
    return Object.assign(marked({}), {
      skip: marked({ skip: true }),
      todo: marked({ todo: true }),
      only: marked({ only: true }),
    });
  }

  const [test, describe] = [declarer('test'), declarer('suite')];
  const api = {
    ...hooksOn(() => collecting ?? currentQueue().suite),
    test,
    it: test,
    describe,
    suite: describe,
    mock: createMockTracker(runtime),
  };

  return {
    module: Object.assign(test, api),
    /** Resolves when every test has run, those that timers declare included. */
    async finish(): Promise<void> {
      const stuck = new Error('A promise never settled, and nothing is left that could settle it.');
      for (let tail: unknown; tail !== root.tail; ) {
        tail = root.tail;
        while (!(await runtime.loop.outlasts(root.tail))) if (!executor.interrupt(stuck)) throw stuck;
        // An `after` hook may be what stops a timer, so only the next turn is waited for.
        await nextTask().then(nextTask);
      }
      await finish(root);
    },
  };
}
