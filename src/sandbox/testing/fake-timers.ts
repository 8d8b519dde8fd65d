import type { Clock, FakeMethod } from '@sinonjs/fake-timers';
import type { Runtime } from '../node/runtime.ts';

export interface FakeOptions {
  now?: number | Date | undefined;
  toFake?: string[] | undefined;
  doNotFake?: string[];
  advanceTimers?: boolean | number;
  shouldAdvanceTime?: boolean;
  timerLimit?: number;
  loopLimit?: number;
}

/** The timer calls that `jest` and `vi` share. `spared` stay real unless they are asked for. */
export function fakeTimers(runtime: Runtime, spared: string[]) {
  const RealDate = Date;
  let installed: Clock | undefined;
  const clock = () => {
    if (!installed) throw new Error('The timers are not fake. Call useFakeTimers() first.');
    return installed;
  };

  function useRealTimers(): void {
    installed?.uninstall();
    installed = undefined;
  }

  function useFakeTimers(options: FakeOptions = {}): void {
    const now = options.now ?? Date.now();
    useRealTimers();
    const { timers, install } = runtime.library('@sinonjs/fake-timers').withGlobal(globalThis);
    const left = [...spared, ...(options.doNotFake ?? [])];
    installed = install({
      now,
      toFake: (options.toFake ?? Object.keys(timers).filter((name) => !left.includes(name))) as FakeMethod[],
      loopLimit: options.timerLimit ?? options.loopLimit ?? 100_000,
      shouldAdvanceTime: Boolean(options.advanceTimers ?? options.shouldAdvanceTime),
      advanceTimeDelta: typeof options.advanceTimers === 'number' ? options.advanceTimers : 20,
      shouldClearNativeTimers: true,
      ignoreMissingTimers: true,
    });
  }

  return {
    useFakeTimers,
    useRealTimers,
    isFakeTimers: () => installed !== undefined,
    advanceTimersByTime: (ms: number) => void clock().tick(ms),
    advanceTimersByTimeAsync: async (ms: number) => void (await clock().tickAsync(ms)),
    advanceTimersToNextTimer(steps = 1) {
      for (let step = 0; step < steps; step++) {
        clock().next();
        clock().tick(0);
      }
    },
    async advanceTimersToNextTimerAsync(steps = 1) {
      for (let step = 0; step < steps; step++) {
        await clock().nextAsync();
        await clock().tickAsync(0);
      }
    },
    runAllTimers: () => void clock().runAll(),
    runAllTimersAsync: async () => void (await clock().runAllAsync()),
    runOnlyPendingTimers: () => void installed?.runToLast(),
    runOnlyPendingTimersAsync: async () => void (await clock().runToLastAsync()),
    runAllTicks: () => clock().runMicrotasks(),
    clearAllTimers: () => installed?.reset(),
    getTimerCount: () => installed?.countTimers() ?? 0,
    getRealSystemTime: () => RealDate.now(),
    setSystemTime(time: number | string | Date) {
      if (!installed) useFakeTimers({ toFake: ['Date'] });
      clock().setSystemTime(new RealDate(time).getTime());
    },
  };
}
