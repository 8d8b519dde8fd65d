import type { Runtime } from '../node/runtime.ts';
import { fakeTimers } from './fake-timers.ts';
import type { Body } from './tree.ts';

/** `mock` of node:test. */
export function createMockTracker(runtime: Runtime) {
  const restorers: (() => void)[] = [];
  const clock = fakeTimers(runtime, []);

  function track(original: Body, first: Body, putBack: () => void, times = Number.POSITIVE_INFINITY) {
    const calls: object[] = [];
    const once = new Map<number, Body>();
    let usual = first;
    const mock = {
      get calls() {
        return [...calls];
      },
      callCount: () => calls.length,
      resetCalls: () => void calls.splice(0),
      mockImplementation(next: Body) {
        usual = next;
      },
      mockImplementationOnce: (next: Body, call = calls.length) => void once.set(call, next),
      restore() {
        usual = original;
        putBack();
      },
    };
    function invoke(self: unknown, args: unknown[], target?: Body) {
      const body = once.get(calls.length) ?? usual;
      const call = { arguments: args, this: self, target, result: undefined as unknown, error: undefined as unknown };
      once.delete(calls.length);
      try {
        call.result = target ? Reflect.construct(body, args) : Reflect.apply(body, self, args);
        return call.result;
      } catch (error) {
        call.error = error;
        throw error;
      } finally {
        if (calls.push(call) >= times) mock.restore();
      }
    }
    restorers.push(mock.restore);
    return new Proxy(original, {
      get: (target, key) => (key === 'mock' ? mock : Reflect.get(target, key)),
      apply: (_, self, args) => invoke(self, args),
      construct: (target, args) => invoke(undefined, args, target) as object,
    });
  }

  const sort = (rest: unknown[]) => ({
    bodies: rest.filter((item) => typeof item === 'function') as Body[],
    ...(rest.find((item) => typeof item === 'object') as { times?: number; getter?: boolean; setter?: boolean }),
  });

  function method(object: object, name: PropertyKey, ...rest: unknown[]) {
    const { bodies, times, getter, setter } = sort(rest);
    const own = Object.getOwnPropertyDescriptor(object, name);
    let descriptor = own;
    for (let above = object; above && !descriptor; above = Object.getPrototypeOf(above))
      descriptor = Object.getOwnPropertyDescriptor(above, name);
    const slot = getter ? 'get' : setter ? 'set' : 'value';
    const original = slot === 'value' ? Reflect.get(object, name) : descriptor?.[slot];
    if (typeof original !== 'function') throw new TypeError(`Cannot mock ${String(name)}: it is not a method.`);
    const putBack = () => void (own ? Object.defineProperty(object, name, own) : Reflect.deleteProperty(object, name));
    const mocked = track(original, bodies[0] ?? original, putBack, times);
    Object.defineProperty(object, name, {
      ...(slot === 'value' ? { writable: true } : descriptor),
      configurable: true,
      [slot]: mocked,
    });
    return mocked;
  }

  function restoreAll(): void {
    for (const restore of restorers.toReversed()) restore();
  }

  return {
    method,
    restoreAll,
    getter: (object: object, name: PropertyKey, body?: Body) => method(object, name, body, { getter: true }),
    setter: (object: object, name: PropertyKey, body?: Body) => method(object, name, body, { setter: true }),
    fn(...rest: unknown[]) {
      const { bodies, times } = sort(rest);
      const original = bodies[0] ?? function doNothing() {};
      return track(original, bodies[1] ?? original, () => {}, times);
    },
    reset() {
      restoreAll();
      restorers.length = 0;
      clock.useRealTimers();
    },
    timers: {
      enable({
        apis = ['setTimeout', 'setInterval', 'setImmediate', 'Date'],
        now = 0,
      }: {
        apis?: string[];
        now?: number | Date;
      } = {}) {
        clock.useFakeTimers({
          now,
          toFake: [...new Set(apis.flatMap((name) => [name, name.replace('set', 'clear')]))],
        });
      },
      tick: (ms = 1) => clock.advanceTimersByTime(ms),
      runAll: clock.runOnlyPendingTimers,
      setTime: clock.setSystemTime,
      reset: clock.useRealTimers,
    },
  };
}
