import { nodeError } from './errors.ts';

type Callback = (...args: unknown[]) => unknown;

/** Taken before any program can replace or fake them. */
export const realTime = {
  setTimeout: globalThis.setTimeout.bind(globalThis),
  clearTimeout: globalThis.clearTimeout.bind(globalThis),
  queueMicrotask: globalThis.queueMicrotask.bind(globalThis),
  now: performance.now.bind(performance),
};

const tasks: (() => void)[] = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => tasks.shift()?.();

/** A new task, without the 4 ms that browsers add to nested time-outs. */
function queueTask(task: () => void): void {
  tasks.push(task);
  channel.port2.postMessage(null);
}

export const nextTask = (): Promise<void> => new Promise(queueTask);

/** How long work of the browser's that the loop cannot see may take. */
const GRACE_MS = 200;
const LONGEST_DELAY = 2 ** 31 - 1;

/** Node's timers, and its rule that a program lasts while something that it waits for is pending. */
export class EventLoop {
  readonly #fail: (error: unknown) => void;
  readonly #cancels = new Map<number, () => void>();
  readonly #awaited = new Set<unknown>();
  readonly #whenIdle: (() => void)[] = [];
  #ticks: (() => void)[] = [];
  #wakers: (() => void)[] = [];
  #serial = 0;
  #stopped = false;

  constructor(fail: (error: unknown) => void) {
    this.#fail = fail;
  }

  readonly timers = {
    setTimeout: (callback: Callback, delay?: number, ...args: unknown[]) => this.#timer(callback, args, delay ?? 1),
    setInterval: (callback: Callback, delay?: number, ...args: unknown[]) =>
      this.#timer(callback, args, delay ?? 1, true),
    setImmediate: (callback: Callback, ...args: unknown[]) => this.#timer(callback, args),
    clearTimeout: (timer: unknown) => this.#cancels.get(Number(timer))?.(),
    clearInterval: (timer: unknown) => this.timers.clearTimeout(timer),
    clearImmediate: (timer: unknown) => this.timers.clearTimeout(timer),
  };

  readonly nextTick = (callback: Callback, ...args: unknown[]): void => {
    // A tick queued from a promise callback runs after the promise callbacks that are already due.
    if (this.#ticks.push(() => callback(...args)) === 1) realTime.queueMicrotask(() => this.drainTicks());
  };

  /** Runs `callback` as Node runs one from its loop: a throw is uncaught, and ticks come before promises. */
  call(callback: () => unknown): void {
    this.#guard(callback);
    this.drainTicks();
  }

  drainTicks(): void {
    while (this.#ticks.length > 0) {
      const due = this.#ticks;
      this.#ticks = [];
      for (const tick of due) this.#guard(tick);
    }
  }

  /** Keeps the program alive until `work` settles. */
  hold<T>(work: Promise<T>): Promise<T> {
    this.#serial++;
    this.#awaited.add(work);
    return work.finally(() => this.#release(work));
  }

  /** Runs `callback` once nothing else is pending, before the program may end. */
  whenIdle(callback: () => void): void {
    this.#whenIdle.push(callback);
    void this.idle();
  }

  /** Resolves when nothing is pending. */
  async idle(): Promise<void> {
    // The second quiet task gives the browser its turn to report an unhandled rejection.
    for (let quiet = 0; quiet < 2 && !this.#stopped; ) {
      await nextTask();
      const busy = this.#awaited.size > 0;
      const last = busy ? undefined : this.#whenIdle.shift();
      if (busy) await new Promise<void>((wake) => this.#wakers.push(wake));
      if (last) this.call(last);
      quiet = busy || last ? 0 : quiet + 1;
    }
  }

  /** Waits for `work`. False if the loop runs dry first, so that it can never settle. */
  async outlasts(work: Promise<unknown>): Promise<boolean> {
    const settled = work.then(() => true);
    let grace: ReturnType<typeof setTimeout> | undefined;
    const expired = new Promise((resolve) => {
      grace = realTime.setTimeout(resolve, GRACE_MS);
    });
    try {
      return await Promise.race([settled, expired.then(() => this.#staysIdle())]);
    } finally {
      realTime.clearTimeout(grace);
    }
  }

  async #staysIdle(): Promise<false> {
    for (let seen = -1; seen !== this.#serial; ) {
      await this.idle();
      seen = this.#serial;
      await new Promise((resolve) => realTime.setTimeout(resolve, GRACE_MS));
    }
    return false;
  }

  stop(): void {
    this.#stopped = true;
    for (const cancel of this.#cancels.values()) cancel();
  }

  #guard(callback: () => unknown): void {
    try {
      if (!this.#stopped) callback();
    } catch (error) {
      this.#fail(error);
    }
  }

  #release(token: unknown): void {
    this.#awaited.delete(token);
    if (this.#awaited.size === 0) for (const wake of this.#wakers.splice(0)) wake();
  }

  /** With no `delay`, an immediate. */
  #timer(callback: Callback, args: unknown[], delay?: number, repeats = false) {
    if (typeof callback !== 'function')
      throw nodeError('ERR_INVALID_ARG_TYPE', 'The "callback" argument must be of type function.', TypeError);
    const id = ++this.#serial;
    let referenced = true;
    let handle: ReturnType<typeof setTimeout> | undefined;
    const cancel = () => {
      realTime.clearTimeout(handle);
      this.#cancels.delete(id);
      this.#release(id);
    };
    const fire = () => {
      if (!this.#cancels.has(id)) return;
      if (repeats) timer.refresh();
      else cancel();
      this.call(() => callback.apply(timer, args));
    };
    const setReferenced = (value: boolean) => {
      referenced = value;
      if (value && this.#cancels.has(id)) this.#awaited.add(id);
      else this.#release(id);
      return timer;
    };
    const timer = {
      ref: (): unknown => setReferenced(true),
      unref: (): unknown => setReferenced(false),
      hasRef: () => referenced,
      close: cancel,
      refresh: (): unknown => {
        if (this.#stopped) return timer;
        realTime.clearTimeout(handle);
        this.#cancels.set(id, cancel);
        if (delay === undefined) queueTask(fire);
        else handle = realTime.setTimeout(fire, delay >= 1 && delay <= LONGEST_DELAY ? delay : 1);
        return setReferenced(referenced);
      },
      [Symbol.toPrimitive]: () => id,
    };
    timer.refresh();
    return timer;
  }
}
