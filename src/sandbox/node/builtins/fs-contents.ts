import type { Bytes } from '../../../agent/ports/files.ts';
import { spliceBytes, withLength } from '../../file-splices.ts';
import type { Runtime } from '../runtime.ts';
import { type Encoding, fromBytes, toBytes } from './buffer.ts';
import { fsError } from './fs-errors.ts';
import { type PathLike, type pathCalls, pathOf } from './fs-paths.ts';

type Options = Encoding | { encoding?: Encoding; flag?: string };

interface OpenFile {
  path: string;
  position: number;
  flag: string;
}

const DEVICES: Record<string, number> = { '/dev/stdin': 0, '/dev/stdout': 1, '/dev/stderr': 2 };
const optionsOf = (options: Options) => (typeof options === 'string' ? { encoding: options } : (options ?? {}));

/** The synchronous calls of `fs` that read and write, without `Sync` in their names. */
export function contentCalls(runtime: Runtime, { calls: paths, needParent }: ReturnType<typeof pathCalls>) {
  const { host } = runtime;
  const { files } = host;
  const opened = new Map<number, OpenFile>(
    Object.entries(DEVICES).map(([path, fd]) => [fd, { path, position: 0, flag: 'r+' }]),
  );
  let lastDescriptor = 2;

  function fileOf(fd: number, syscall: string): OpenFile {
    const file = opened.get(fd);
    if (!file || (syscall === 'write' && file.flag === 'r')) throw fsError('EBADF', syscall, fd);
    return file;
  }

  function contentOf({ path }: OpenFile): Bytes {
    if (path.startsWith('/dev/')) return path === '/dev/stdin' ? host.stdin : new Uint8Array();
    if (files.stat(path)?.kind === 'directory') throw fsError('EISDIR', 'read', path);
    return files.read(path);
  }

  function open(name: PathLike, flags: string | number = 'r'): number {
    const path = pathOf(runtime, name);
    const flag = typeof flags === 'string' ? flags : flagOf(flags);
    if (path in DEVICES) return DEVICES[path] as number;
    if (path !== '/dev/null') {
      const stat = files.stat(path);
      if (!stat && flag.startsWith('r')) throw fsError('ENOENT', 'open', name);
      if (stat && flag.includes('x')) throw fsError('EEXIST', 'open', name);
      if (stat?.kind === 'directory' && flag !== 'r') throw fsError('EISDIR', 'open', name);
      if (!stat) needParent(name, 'open');
      if (!stat || flag.startsWith('w')) files.write(path, new Uint8Array());
      else if (stat.kind === 'file') runtime.options.onRead?.(path);
    }
    opened.set(++lastDescriptor, { path, position: 0, flag });
    return lastDescriptor;
  }

  const close = (fd: number) => void (fd > 2 && fileOf(fd, 'close') && opened.delete(fd));

  function using<Result>(target: PathLike | number, flag: string, work: (fd: number) => Result): Result {
    if (typeof target === 'number') return work(target);
    const fd = open(target, flag);
    try {
      return work(fd);
    } finally {
      close(fd);
    }
  }

  function take(fd: number, length: number, position?: number | null): Bytes {
    const file = fileOf(fd, 'read');
    const follows = position === undefined || position === null || position < 0;
    const start = follows ? file.position : Number(position);
    const bytes = contentOf(file).subarray(start, start + length);
    if (follows) file.position += bytes.length;
    return bytes;
  }

  function put(fd: number, bytes: Bytes, position?: unknown): number {
    const file = fileOf(fd, 'write');
    if (fd === 1 || fd === 2) host[fd === 1 ? 'stdout' : 'stderr'](bytes);
    else if (!file.path.startsWith('/dev/')) {
      const content = contentOf(file);
      const wanted = typeof position === 'number' ? position : file.position;
      files.write(file.path, spliceBytes(content, bytes, file.flag.startsWith('a') ? content.length : wanted));
      if (typeof position !== 'number') file.position += bytes.length;
    }
    return bytes.length;
  }

  function ftruncate(fd: number, length = 0): void {
    const file = fileOf(fd, 'write');
    files.write(file.path, withLength(contentOf(file), length));
  }

  const writer = (usualFlag: string) => (target: PathLike | number, data: unknown, options?: Options) => {
    const { encoding, flag = usualFlag } = optionsOf(options);
    const bytes = toBytes(runtime, data, encoding);
    using(target, flag, (fd) => put(fd, bytes));
  };

  return {
    open,
    close,
    ftruncate,
    writeFile: writer('w'),
    appendFile: writer('a'),
    truncate: (path: PathLike, length?: number) => using(path, 'r+', (fd) => ftruncate(fd, length)),
    fstat: (fd: number) => paths.stat(fileOf(fd, 'fstat').path),
    fsync: (fd: number) => void fileOf(fd, 'fsync'),
    readFile(target: PathLike | number, options?: Options) {
      const { encoding, flag = 'r' } = optionsOf(options);
      return using(target, flag, (fd) => fromBytes(runtime, take(fd, Number.POSITIVE_INFINITY), encoding));
    },
    read(
      fd: number,
      buffer: Uint8Array,
      where?: number | { offset?: number; length?: number; position?: number },
      ...rest: number[]
    ) {
      const given = typeof where === 'object' ? where : { offset: where, length: rest[0], position: rest[1] };
      const { offset = 0, length = buffer.length - offset, position } = given;
      const bytes = take(fd, length, position);
      buffer.set(bytes, offset);
      return bytes.length;
    },
    write(fd: number, data: string | Uint8Array, ...rest: unknown[]) {
      if (typeof data === 'string') return put(fd, toBytes(runtime, data, rest[1] as Encoding), rest[0]);
      const offset = Number(rest[0] ?? 0);
      return put(fd, toBytes(runtime, data).subarray(offset, offset + Number(rest[1] ?? data.byteLength)), rest[2]);
    },
  };
}

export const OPEN_FLAGS = {
  O_RDONLY: 0,
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
};

function flagOf(bits: number): string {
  if (bits & OPEN_FLAGS.O_EXCL) return 'wx';
  if (bits & OPEN_FLAGS.O_TRUNC) return 'w';
  if (bits & OPEN_FLAGS.O_APPEND) return 'a';
  if (bits & OPEN_FLAGS.O_CREAT) return 'create';
  return bits & (OPEN_FLAGS.O_WRONLY | OPEN_FLAGS.O_RDWR) ? 'r+' : 'r';
}
