import { Loader } from '../modules/loader.ts';
import type { Runtime } from '../runtime.ts';
import { emitterOf } from './events.ts';
import { pathOf } from './fs-paths.ts';

/** A worker has its own modules and gets copies of messages, but takes turns with the program on its one thread. */
export function createWorkerThreads(runtime: Runtime) {
  const { loop } = runtime;
  const Emitter = emitterOf(runtime);
  let lastThread = 0;

  class Worker extends Emitter {
    readonly threadId = ++lastThread;
    readonly #port = Object.assign(new Emitter(), {
      postMessage: (message: unknown) => this.#deliver(this, message),
      close: (): unknown => this.#port.removeAllListeners('message'),
    });
    readonly #started: Promise<unknown>;
    #exited = false;

    constructor(script: string | URL, options: { workerData?: unknown; eval?: boolean } = {}) {
      super();
      const loader = new Loader(runtime);
      const { threadId } = this;
      const inside = {
        ...module,
        isMainThread: false,
        threadId,
        parentPort: this.#port,
        workerData: structuredClone(options.workerData),
      };
      for (const name of ['worker_threads', 'node:worker_threads']) loader.provided.set(name, () => inside);
      const file = pathOf(runtime, options.eval ? '[worker]' : script);
      const source = options.eval ? new TextEncoder().encode(String(script)) : undefined;
      this.#started = loop
        .hold(loader.prefetchFiles([file]))
        .then(() => {
          this.emit('online');
          return loader.runMain(file, source);
        })
        .then(
          () => loop.whenIdle(() => this.#exit(0)),
          (error) => this.#fail(error),
        );
    }

    #deliver(to: NodeJS.EventEmitter, message: unknown): void {
      const copy = structuredClone(message);
      const emit = () => {
        try {
          if (!this.#exited) to.emit('message', copy);
        } catch (error) {
          if (to === this) throw error;
          this.#fail(error);
        }
      };
      if (to === this) loop.timers.setImmediate(emit);
      else void this.#started.then(() => loop.timers.setImmediate(emit));
    }

    #fail(error: unknown): void {
      loop.call(() => this.emit('error', error));
      this.#exit(1);
    }

    #exit(code: number): void {
      if (this.#exited) return;
      this.#exited = true;
      this.emit('exit', code);
    }

    postMessage = (message: unknown) => this.#deliver(this.#port, message);
    ref() {}
    unref() {}

    async terminate(): Promise<number> {
      this.#exit(1);
      return 1;
    }
  }

  const module = {
    ...{ Worker, MessageChannel, MessagePort, BroadcastChannel },
    ...{ isMainThread: true, threadId: 0, parentPort: null, workerData: null },
    markAsUncloneable() {},
    markAsUntransferable() {},
  };
  return module;
}
