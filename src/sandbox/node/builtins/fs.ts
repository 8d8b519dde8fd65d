import type { Readable, Writable } from 'node:stream';
import { unavailable } from '../errors.ts';
import type { Runtime } from '../runtime.ts';
import { withCallback } from './callbacks.ts';
import { streamsOf } from './events.ts';
import { contentCalls, OPEN_FLAGS } from './fs-contents.ts';
import { Kind, type PathLike, pathCalls, pathOf } from './fs-paths.ts';
import { defineLazy } from './process.ts';

type Call = (...args: never[]) => unknown;
type StreamOptions =
  BufferEncoding | { encoding?: BufferEncoding; flags?: string; start?: number; end?: number; highWaterMark?: number };

const constants = { ...OPEN_FLAGS, F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4, COPYFILE_EXCL: 1 };

export function createFs(runtime: Runtime) {
  const paths = pathCalls(runtime);
  const sync = { ...paths.calls, ...contentCalls(runtime, paths) };
  const table = <Value>(suffix: string, make: (call: Call, name: string) => Value) =>
    Object.fromEntries(Object.entries(sync).map(([name, call]) => [name + suffix, make(call, name)]));
  const promised =
    (call: Call) =>
    async (...args: never[]) =>
      call(...args);
  const optionsOf = (options: StreamOptions = {}) => (typeof options === 'string' ? { encoding: options } : options);

  function existsSync(path: PathLike): boolean {
    try {
      return runtime.host.files.stat(pathOf(runtime, path)) !== undefined;
    } catch {
      return false;
    }
  }

  /** Opens at once, as Node starts to, but reports a failure as an event. */
  function fileStream(path: PathLike, flags: string) {
    let fd = -1;
    const opening = withCallback(runtime, () => {
      fd = sync.open(path, flags);
    });
    const lifecycle = {
      construct(this: NodeJS.EventEmitter, done: (error?: Error) => void) {
        opening((error?: Error) => {
          if (!error) for (const event of ['open', 'ready']) this.emit(event, fd);
          done(error);
        });
      },
      destroy(error: Error | null, done: (error: Error | null) => void) {
        if (fd >= 0) sync.close(fd);
        done(error);
      },
    };
    return { lifecycle, descriptor: () => fd };
  }

  /** Not classes: `graceful-fs` derives its own from them in the old way. */
  function ReadStream(this: Readable, path: PathLike, options?: StreamOptions) {
    const { encoding, start = 0, end = Number.POSITIVE_INFINITY, highWaterMark = 65_536 } = optionsOf(options);
    const { lifecycle, descriptor } = fileStream(path, 'r');
    let position = start;
    streamsOf(runtime).Readable.call(this, {
      ...lifecycle,
      encoding,
      highWaterMark,
      read(size) {
        const buffer = runtime.Buffer.alloc(Math.min(size, end + 1 - position));
        const count = sync.read(descriptor(), buffer, { position });
        position += count;
        runtime.loop.timers.setImmediate(() => this.push(count > 0 ? buffer.subarray(0, count) : null));
      },
    });
    Object.assign(this, { path, close: () => this.destroy() });
  }

  function WriteStream(this: Writable, path: PathLike, options?: StreamOptions) {
    const { encoding, flags = 'w' } = optionsOf(options);
    const { lifecycle, descriptor } = fileStream(path, flags);
    streamsOf(runtime).Writable.call(this, {
      ...lifecycle,
      defaultEncoding: encoding,
      write(chunk, _encoding, done) {
        sync.write(descriptor(), chunk);
        done();
      },
    });
    Object.assign(this, { path, close: (done?: () => void) => this.end(done) });
  }

  const opener =
    (type: string) =>
    (...args: unknown[]): Readable =>
      Reflect.construct(Reflect.get(fs, type), args);
  const createReadStream = opener('ReadStream');

  async function openHandle(path: PathLike, flags?: string) {
    const fd = sync.open(path, flags);
    const on = (call: Call) => promised(call).bind(null, fd as never);
    return {
      fd,
      close: on(sync.close),
      stat: on(sync.fstat),
      sync: on(sync.fsync),
      truncate: on(sync.ftruncate),
      readFile: on(sync.readFile),
      writeFile: on(sync.writeFile),
      appendFile: on(sync.appendFile),
      read: async (buffer: Uint8Array, ...rest: number[]) => ({ buffer, bytesRead: sync.read(fd, buffer, ...rest) }),
      write: async (buffer: Uint8Array, ...rest: unknown[]) => ({
        buffer,
        bytesWritten: sync.write(fd, buffer, ...rest),
      }),
      readLines: () =>
        (runtime.builtins.require('readline') as typeof import('node:readline')).createInterface(
          createReadStream(path),
        ),
    };
  }

  const watch = () => {
    throw unavailable('Watching files', 'Run the command once, without watch mode.');
  };
  Object.assign(sync.realpath, { native: sync.realpath });
  const fs: object = {
    ...table('Sync', (call) => call),
    ...table('', (call, name) =>
      withCallback(runtime, call, (result, args) =>
        name === 'read' || name === 'write' ? [result, args[1]] : [result],
      ),
    ),
    ...constants,
    constants,
    existsSync,
    exists: (path: PathLike, callback: () => void) => runtime.loop.timers.setImmediate(callback, existsSync(path)),
    createReadStream,
    createWriteStream: opener('WriteStream'),
    Stats: Kind,
    Dirent: Kind,
    watch,
    watchFile: watch,
    promises: {
      ...table('', promised),
      constants,
      open: openHandle,
      async *glob(...args: Parameters<typeof sync.glob>) {
        yield* sync.glob(...args);
      },
    },
  };
  // Streams take longer to load than a small test to run.
  const deriving = (type: () => void, base: 'Readable' | 'Writable') => () =>
    Object.setPrototypeOf(type.prototype, streamsOf(runtime)[base].prototype).constructor;
  defineLazy(fs, 'ReadStream', deriving(ReadStream as () => void, 'Readable'));
  defineLazy(fs, 'WriteStream', deriving(WriteStream as () => void, 'Writable'));
  return fs;
}
