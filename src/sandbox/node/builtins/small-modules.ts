import { SCRATCH } from '../../../agent/paths.ts';
import { RUN_ELSEWHERE, unavailable } from '../errors.ts';
import { evaluate } from '../modules/compile.ts';
import type { Runtime } from '../runtime.ts';

export const os = () => ({
  EOL: '\n',
  devNull: '/dev/null',
  constants: { signals: { SIGINT: 2, SIGKILL: 9, SIGTERM: 15 }, errno: {} },
  platform: () => 'linux',
  type: () => 'Linux',
  arch: () => 'wasm32',
  release: () => '0.0.0',
  endianness: () => 'LE',
  hostname: () => 'sandbox',
  tmpdir: () => SCRATCH,
  homedir: () => SCRATCH,
  userInfo: () => ({ username: 'user', uid: 1000, gid: 1000, homedir: SCRATCH, shell: '/bin/bash' }),
  availableParallelism: () => 1,
  cpus: () => [{ model: 'sandbox', speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } }],
  uptime: () => 0,
  machine: () => 'wasm32',
  loadavg: () => [0, 0, 0],
  totalmem: () => 2 ** 32,
  freemem: () => 2 ** 31,
  networkInterfaces: () => ({}),
});

export function createTimerPromises({ loop: { timers } }: Runtime) {
  const setTimeout = (delay?: number, value?: unknown, { signal }: { signal?: AbortSignal } = {}) =>
    new Promise((resolve, reject) => {
      const timer = timers.setTimeout(resolve, delay, value);
      const abort = () => {
        timer.close();
        reject(
          Object.assign(new Error('The operation was aborted', { cause: signal?.reason }), {
            name: 'AbortError',
            code: 'ABORT_ERR',
          }),
        );
      };
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
    });
  return {
    setTimeout,
    setImmediate: (value?: unknown) => new Promise((resolve) => timers.setImmediate(resolve, value)),
    async *setInterval(...args: Parameters<typeof setTimeout>) {
      for (;;) yield await setTimeout(...args);
    },
    scheduler: { wait: (delay: number) => setTimeout(delay) },
  };
}

export const webStreams = () =>
  Object.fromEntries(
    Object.getOwnPropertyNames(globalThis)
      .filter((name) => /^((Read|Writ)able\w*|Transform|Text\w+|(Dec|C)ompression)Stream|QueuingStrategy$/.test(name))
      .map((name) => [name, Reflect.get(globalThis, name)]),
  );

export function streamConsumers({ Buffer }: Runtime) {
  type Stream = AsyncIterable<string | Uint8Array>;
  async function buffer(stream: Stream) {
    const chunks: Buffer[] = [];
    for await (const chunk of stream) chunks.push(Buffer.from(chunk));
    return Buffer.concat(chunks);
  }
  const text = async (stream: Stream) => new TextDecoder().decode(await buffer(stream));
  return { buffer, text, json: async (stream: Stream) => JSON.parse(await text(stream)) };
}

/** A context is a scope in this same realm: it has its own variables, and shares the built-in types. */
export function vm() {
  const HIDDEN = /^(process|require|Buffer|global|set(Timeout|Interval|Immediate))$/;
  const contexts = new WeakSet<object>();
  const runInThisContext = (code: string) => evaluate(code, 'evalmachine');
  function runInContext(code: string, context: object = {}): unknown {
    const scope: object = new Proxy(context, {
      has: (_, name) => name !== 'eval' && name !== '__axCode',
      get(_, name) {
        if (name === 'globalThis') return scope;
        return name in context || HIDDEN.test(String(name))
          ? Reflect.get(context, name)
          : Reflect.get(globalThis, name);
      },
    });
    return new Function('__axCode', 'with (this) return eval(__axCode)').call(scope, code);
  }
  class Script {
    readonly #code: string;
    constructor(code: string) {
      this.#code = code;
    }
    runInContext = (context?: object) => runInContext(this.#code, context);
    runInNewContext = this.runInContext;
    runInThisContext = () => runInThisContext(this.#code);
  }
  return {
    Script,
    runInContext,
    runInNewContext: runInContext,
    runInThisContext,
    createContext: (context = {}) => contexts.add(context) && context,
    isContext: (context: object) => contexts.has(context),
    compileFunction: (code: string, names: string[] = []) => runInThisContext(`(function(${names}){${code}\n})`),
    constants: {},
  };
}

export const asyncHooks = () => ({
  executionAsyncId: () => 0,
  AsyncResource: class {
    static bind = (work: unknown) => work;
    bind = (work: unknown) => work;
    runInAsyncScope = (work: () => unknown, self: unknown, ...args: []) => work.apply(self, args);
    emitDestroy() {}
  },
  /** A browser cannot follow a value across `await`, and a store that is silently lost gives wrong results. */
  AsyncLocalStorage: class {
    getStore() {}
    run() {
      throw unavailable('AsyncLocalStorage', RUN_ELSEWHERE);
    }
  },
});

/** Libraries publish here for whoever listens. Nobody hears it. */
export function diagnosticsChannel() {
  const channel = () => ({ hasSubscribers: false, publish() {}, subscribe() {}, unsubscribe() {} });
  return { ...channel(), channel, tracingChannel: channel, hasSubscribers: () => false };
}
