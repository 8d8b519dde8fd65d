import type { ExpectStatic } from '@vitest/expect';
import { realTime } from '../node/event-loop.ts';
import type { Pack } from '../node/packs.ts';
import type { Trial } from './execute.ts';
import { namesOf } from './tree.ts';

/** What Vitest's matchers keep on the running test: soft failures, and assertions that were not awaited. */
export interface Task {
  type: 'test';
  name: string;
  promises?: Promise<unknown>[];
  result?: { errors?: object[] };
}

export interface Patience {
  timeout?: number;
  interval?: number;
}

/** Tries `work` until it no longer throws. `pass` lets fake time go by. */
export async function eventually<Result>(
  work: () => Result,
  { timeout = 1000, interval = 50 }: Patience,
  pass?: (ms: number) => void,
) {
  for (const deadline = realTime.now() + timeout; ; ) {
    try {
      return await work();
    } catch (error) {
      if (realTime.now() >= deadline) throw error;
    }
    await new Promise((resolve) => realTime.setTimeout(resolve, interval));
    pass?.(interval);
  }
}

export function createExpect(library: Pack<'vitest'>) {
  const parts = library('@vitest/expect');
  const { chai } = parts;
  for (const plugin of [
    parts.JestExtend,
    parts.JestChaiExpect,
    parts.ChaiStyleAssertions,
    parts.JestAsymmetricMatchers,
  ])
    chai.use(plugin);
  let task: Task | undefined;
  let demand: { count: number | undefined; error: Error } | undefined;
  const getState = () => parts.getState(expect);
  const setState = (state: object) => parts.setState(state, expect);

  function assertOn(value: unknown, message?: string, flags: object = {}) {
    setState({ assertionCalls: getState().assertionCalls + 1 });
    const assertion = chai.expect(value, message);
    for (const [name, flag] of Object.entries({ 'vitest-test': task, ...flags })) chai.util.flag(assertion, name, flag);
    return assertion;
  }

  /** `expect.poll(read).not.toBe(1)`: notes the chain, and goes down it again at each try. */
  const poll = (read: () => unknown, patience: Patience = {}, chain: PropertyKey[] = []): unknown =>
    new Proxy(() => {}, {
      get: (_, key) => poll(read, patience, [...chain, key]),
      apply: (_target, _self, args) =>
        eventually(async () => {
          const assertion = chain
            .slice(0, -1)
            .reduce<object>((object, key) => Reflect.get(object, key), assertOn(await read()));
          return void Reflect.apply(Reflect.get(assertion, chain.at(-1) as PropertyKey), assertion, args);
        }, patience),
    });

  const expect = Object.assign((value: unknown, message?: string) => assertOn(value, message), chai.expect, {
    getState,
    setState,
    poll,
    assert: chai.assert,
    soft: (value: unknown, message?: string) => assertOn(value, message, { soft: true }),
    extend: (matchers: object): unknown => Reflect.get(chai.expect, 'extend')(expect, matchers),
    addEqualityTesters: parts.addCustomEqualityTesters,
    unreachable: (message = '') => chai.assert.fail(`expected ${message && `"${message}" `}not to be reached`),
    assertions(count?: number) {
      demand = { count, error: new Error('') };
    },
    hasAssertions: (): void => expect.assertions(undefined as never),
  }) as unknown as ExpectStatic & { assertions(count: number): void };
  Object.defineProperty(globalThis, parts.GLOBAL_EXPECT, { value: expect, configurable: true });
  setState({ assertionCalls: 0 });
  expect.extend(parts.customMatchers);

  return {
    expect,
    chai,
    start({ test }: Trial): Task {
      demand = undefined;
      task = { type: 'test', name: test.name };
      setState({ assertionCalls: 0, currentTestName: namesOf(test).join(' > ') });
      return task;
    },
    verify({ errors }: Trial) {
      for (const soft of task?.result?.errors ?? []) errors.push(Object.assign(new Error(), soft));
      const calls = getState().assertionCalls;
      if (!demand || errors.length > 0 || (demand.count === undefined ? calls > 0 : calls === demand.count)) return;
      throw Object.assign(demand.error, {
        message: `Expected ${demand.count ?? 'some'} assertions, but there were ${calls}.`,
      });
    },
  };
}
