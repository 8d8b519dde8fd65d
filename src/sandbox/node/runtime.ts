import { codeOf } from '../file-error.ts';
import type { Process } from '../program.ts';
import { createBuiltins } from './builtins/index.ts';
import { NO_NETWORK, UsageError, unavailable } from './errors.ts';
import { EventLoop, realTime } from './event-loop.ts';
import { Loader } from './modules/loader.ts';
import { Prefetcher } from './modules/prefetch.ts';
import type { Dialect } from './modules/resolve.ts';
import { loadPack, type Pack } from './packs.ts';
import { checkpointRealm, setGlobals } from './realm.ts';
import { installStacks, isDependency, placesOf, quotePlace, withoutOwnFrames } from './stack.ts';
import { setTimeZone } from './time-zone.ts';

interface RuntimeOptions {
  dialect: Dialect;
  /** `process.argv`, after the name of the executable. */
  argv: string[];
  /** Told of each file that the program loads or reads. */
  onRead?: ((path: string) => void) | undefined;
}

/** Unwinds the stack after `process.exit`. The program is over by then, so catching it gains nothing. */
class Exit {}

/** Work of the browser's own that a program may be waiting for. */
const BROWSER_WORK: [object, string[]][] = [
  [WebAssembly, ['compile', 'instantiate']],
  [Blob.prototype, ['arrayBuffer', 'bytes', 'text']],
  [Response.prototype, ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']],
];

/** A page that is not isolated has the type, but not its name. Packages take the name for granted. */
function findSharedArrayBuffer(): unknown {
  try {
    return new WebAssembly.Memory({ initial: 0, maximum: 0, shared: true }).buffer.constructor;
  } catch {
    return undefined;
  }
}
const sharedArrayBuffer = findSharedArrayBuffer();

/** One Node process: its globals, modules and event loop. Only one may be running in a realm. */
export class Runtime {
  readonly host: Process;
  readonly options: RuntimeOptions;
  readonly library: Pack<'node'>;
  readonly loop = new EventLoop((error) => this.#uncaught(error, 'uncaughtException'));
  readonly builtins = createBuiltins(this);
  readonly prefetcher: Prefetcher;
  readonly loader: Loader;
  cwd: string;
  /** Takes errors that nothing caught, in place of ending the program. */
  onUncaught: ((error: unknown) => void) | undefined;
  /** Whether it has ended only to start again. */
  isVoid = false;
  readonly #end = Promise.withResolvers<number>();
  #ended = false;
  #exiting = false;

  /** Runs `main`, which gives the exit code unless the program exits or crashes first. */
  static async run(host: Process, options: RuntimeOptions, main: (runtime: Runtime) => Promise<number>) {
    const open = await loadPack(host, 'node');
    const restore = checkpointRealm();
    const runtime = new Runtime(host, options, open);
    const onEvent = (event: Event) => {
      event.preventDefault();
      if ('reason' in event) runtime.#uncaught(event.reason, 'unhandledRejection');
      else runtime.#uncaught((event as ErrorEvent).error, 'uncaughtException');
    };
    const events = ['unhandledrejection', 'error'];
    for (const event of events) globalThis.addEventListener(event, onEvent);
    try {
      runtime.#installGlobals();
      main(runtime).then(
        (code) => runtime.#finish(code),
        (error) => runtime.#crash(error),
      );
      return await runtime.#end.promise;
    } finally {
      if (!restore()) host.retire();
      // What the program's last moments rejected must not be blamed on the next one.
      await new EventLoop(() => {}).idle();
      for (const event of events) globalThis.removeEventListener(event, onEvent);
    }
  }

  private constructor(
    host: Process,
    options: RuntimeOptions,
    open: (require: (name: string) => unknown) => Pack<'node'>,
  ) {
    this.host = this.#fence(host);
    this.options = options;
    this.cwd = host.cwd;
    this.library = open(this.builtins.require);
    this.prefetcher = Prefetcher.for(host);
    this.loader = new Loader(this);
  }

  get process(): NodeJS.Process {
    return this.builtins.require('process') as NodeJS.Process;
  }

  get hasEnded(): boolean {
    return this.#ended;
  }

  get Buffer(): typeof Buffer {
    return (this.builtins.require('buffer') as typeof import('node:buffer')).Buffer;
  }

  inspect(value: unknown): string {
    return this.library('node-inspect-extracted').inspect(value);
  }

  /** Waits until the program has nothing left to do, and gives the exit code that it chose. */
  async drain(): Promise<number> {
    await this.loop.idle();
    if (this.process.emit('beforeExit', 0)) await this.loop.idle();
    return Number(this.process.exitCode ?? 0);
  }

  exit(code: number): never {
    this.#finish(code);
    throw new Exit();
  }

  #finish(code: number): void {
    if (this.#ended) return;
    const { process } = this;
    process.exitCode = code;
    if (!this.#exiting) {
      this.#exiting = true;
      this.loop.call(() => process.emit('exit', code));
    }
    this.#stop();
    this.#end.resolve(Number(process.exitCode ?? 0) & 255);
  }

  #stop(): void {
    this.#ended = true;
    this.loop.stop();
  }

  #abandon(error: unknown): void {
    this.#stop();
    this.#end.reject(error);
  }

  #uncaught(error: unknown, event: 'uncaughtException' | 'unhandledRejection'): void {
    if (this.#ended || error instanceof Exit) return;
    const process: NodeJS.EventEmitter = this.process;
    try {
      if (process.emit(event, error) || process.emit('uncaughtException', error)) return;
      if (this.onUncaught) this.onUncaught(error);
      else this.#crash(error);
    } catch (second) {
      this.#crash(second);
    }
  }

  #crash(error: unknown): void {
    if (this.#ended) return;
    if (error instanceof UsageError) {
      this.#abandon(error);
      return;
    }
    try {
      const place = placesOf(error).find(({ file }) => !isDependency(file) && this.host.files.stat(file));
      if (place) this.host.stderr(`${quotePlace(this.host.files, place)}\n\n`);
      this.host.stderr(`${error instanceof Error ? '' : 'Uncaught '}${withoutOwnFrames(this.inspect(error))}\n`);
    } catch {
      // The exit code still tells of the crash.
    }
    this.#finish(1);
  }

  /** A program that has ended reaches nothing. An error with no `code` is the sandbox voiding the run. */
  #fence(host: Process): Process {
    const fenced =
      <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
      (...args: Args): Result => {
        if (this.#ended) throw new Exit();
        try {
          return call(...args);
        } catch (error) {
          this.isVoid = codeOf(error) === undefined;
          if (this.isVoid) this.#abandon(error);
          throw error;
        }
      };
    const { files } = host;
    return {
      ...host,
      stdout: fenced(host.stdout.bind(host)),
      stderr: fenced(host.stderr.bind(host)),
      shell: fenced(host.shell.bind(host)),
      files: {
        stat: fenced(files.stat.bind(files)),
        list: fenced(files.list.bind(files)),
        read: fenced(files.read.bind(files)),
        write: fenced(files.write.bind(files)),
        makeDirectory: fenced(files.makeDirectory.bind(files)),
        remove: fenced(files.remove.bind(files)),
        load: fenced(files.load.bind(files)),
      },
    };
  }

  #installGlobals(): void {
    const { loop } = this;
    installStacks();
    for (const [owner, names] of BROWSER_WORK)
      for (const name of names) {
        const original = Reflect.get(owner, name);
        Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
          return loop.hold(original.apply(this, args));
        });
      }
    // An opaque origin is not a secure context, so the browser leaves these out.
    for (const name of ['randomUUID', 'subtle'])
      Reflect.defineProperty(crypto, name, {
        configurable: true,
        get: () => Reflect.get((this.builtins.require('crypto') as typeof import('node:crypto')).webcrypto, name),
      });
    if (this.host.env.TZ) setTimeZone(this.host.env.TZ);
    // An undeclared `name` must fail here as it does in Node.
    Reflect.deleteProperty(globalThis, 'name');
    setGlobals({
      ...loop.timers,
      global: globalThis,
      SharedArrayBuffer: sharedArrayBuffer,
      Buffer: this.Buffer,
      process: this.process,
      console: this.builtins.require('console'),
      queueMicrotask: (callback: () => void) => realTime.queueMicrotask(() => loop.call(callback)),
      fetch: () => Promise.reject(unavailable('fetch', NO_NETWORK)),
      // Libraries take these for the signs of a web worker.
      importScripts: undefined,
      postMessage: undefined,
      close: undefined,
      XMLHttpRequest: undefined,
    });
  }
}
