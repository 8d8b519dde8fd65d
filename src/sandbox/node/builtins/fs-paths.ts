import picomatch from 'picomatch';
import { absolutePath, isWithin } from '../../../agent/paths.ts';
import type { Entry } from '../../../agent/ports/files.ts';
import { parentOf } from '../../file-names.ts';
import type { Stat } from '../../program.ts';
import { nodeError } from '../errors.ts';
import { fileOfUrl } from '../modules/resolve.ts';
import type { Runtime } from '../runtime.ts';
import { fsError } from './fs-errors.ts';

export type PathLike = string | URL | Buffer;

export function pathOf({ cwd }: Runtime, path: PathLike): string {
  if (path instanceof URL) return fileOfUrl(path);
  if (typeof path !== 'string' && !ArrayBuffer.isView(path))
    throw nodeError('ERR_INVALID_ARG_TYPE', `The "path" argument must be of type string. Received ${path}`, TypeError);
  if (path === '') throw fsError('ENOENT', 'open', path);
  return absolutePath(String(path), cwd);
}

/** What `Stats` and `Dirent` share. */
export class Kind {
  readonly #kind: Entry['kind'];
  constructor(kind: Entry['kind']) {
    this.#kind = kind;
  }
  isFile(): boolean {
    return this.#kind === 'file';
  }
  isDirectory(): boolean {
    return this.#kind === 'directory';
  }
}
for (const other of ['SymbolicLink', 'BlockDevice', 'CharacterDevice', 'FIFO', 'Socket'])
  Object.defineProperty(Kind.prototype, `is${other}`, { value: () => false });

/** The synchronous calls of `fs` that work on names and directories, without `Sync` in their own names. */
export function pathCalls(runtime: Runtime) {
  const { files } = runtime.host;
  const inodes = new Map<string, number>();
  const at = (path: PathLike) => pathOf(runtime, path);
  const existing = (path: PathLike, syscall: string): Stat => {
    const stat = files.stat(at(path));
    if (!stat) throw fsError('ENOENT', syscall, path);
    return stat;
  };
  const needDirectory = (directory: PathLike, syscall: string, path = directory) => {
    const kind = files.stat(at(directory))?.kind;
    if (kind !== 'directory') throw fsError(kind ? 'ENOTDIR' : 'ENOENT', syscall, path);
  };
  const needParent = (path: PathLike, syscall: string) => needDirectory(parentOf(at(path)), syscall, path);

  function stat(path: PathLike, options?: { throwIfNoEntry?: boolean }) {
    if (options?.throwIfNoEntry === false && !files.stat(at(path))) return undefined;
    const { kind, size, modified } = existing(path, 'stat');
    if (!inodes.has(at(path))) inodes.set(at(path), inodes.size + 1);
    const times = ['atime', 'mtime', 'ctime', 'birthtime'].flatMap((name) => [
      [name, new Date(modified)],
      [`${name}Ms`, modified],
    ]);
    const mode = kind === 'file' ? 0o100644 : 0o40755;
    return Object.assign(
      new Kind(kind),
      { size, mode, dev: 1, nlink: 1, ino: inodes.get(at(path)) },
      Object.fromEntries(times),
    );
  }

  function readdir(path: PathLike, options?: { withFileTypes?: boolean; recursive?: boolean } | null): unknown[] {
    needDirectory(path, 'scandir');
    const list = (prefix: string): unknown[] =>
      files
        .list(absolutePath(prefix, at(path)))
        .toSorted((a, b) => (a.name < b.name ? -1 : 1))
        .flatMap(({ name, kind }) => {
          const parentPath = `${path instanceof URL ? at(path) : path}/${prefix}`.slice(0, -1);
          const entry = options?.withFileTypes
            ? Object.assign(new Kind(kind), { name, parentPath, path: parentPath })
            : prefix + name;
          return options?.recursive && kind === 'directory' ? [entry, ...list(`${prefix}${name}/`)] : [entry];
        });
    return list('');
  }

  function mkdir(path: PathLike, options?: { recursive?: boolean }): void {
    const kind = files.stat(at(path))?.kind;
    if (kind === 'directory' && options?.recursive) return;
    if (kind) throw fsError('EEXIST', 'mkdir', path);
    if (options?.recursive) mkdir(parentOf(at(path)), options);
    needParent(path, 'mkdir');
    files.makeDirectory(at(path));
  }

  function copyFile(from: PathLike, to: PathLike, mode = 0): void {
    if (existing(from, 'copyfile').kind !== 'file' || files.stat(at(to))?.kind === 'directory')
      throw fsError('EISDIR', 'copyfile', from);
    if (mode & 1 && files.stat(at(to))) throw fsError('EEXIST', 'copyfile', to);
    needParent(to, 'copyfile');
    runtime.options.onRead?.(at(from));
    files.write(at(to), files.read(at(from)));
  }

  function cp(
    from: PathLike,
    to: PathLike,
    options: { recursive?: boolean; force?: boolean; filter?(from: string, to: string): boolean } = {},
  ): void {
    if (options.filter?.(String(from), String(to)) === false) return;
    const isFile = existing(from, 'cp').kind === 'file';
    if (!isFile && !options.recursive) throw fsError('EISDIR', 'cp', from);
    if (isWithin(at(to), at(from))) throw fsError('EINVAL', 'cp', to);
    mkdir(isFile ? parentOf(at(to)) : to, { recursive: true });
    if (!isFile) for (const { name } of files.list(at(from))) cp(`${at(from)}/${name}`, `${at(to)}/${name}`, options);
    else if (options.force !== false || !files.stat(at(to))) copyFile(from, to);
  }

  function rm(path: PathLike, options?: { recursive?: boolean; force?: boolean }): void {
    if (options?.force && !files.stat(at(path))) return;
    if (existing(path, 'rm').kind === 'directory' && !options?.recursive) throw fsError('EISDIR', 'rm', path);
    files.remove(at(path));
  }

  function rmdir(path: PathLike, options?: { recursive?: boolean }): void {
    needDirectory(path, 'rmdir');
    if (!options?.recursive && files.list(at(path)).length > 0) throw fsError('ENOTEMPTY', 'rmdir', path);
    files.remove(at(path));
  }

  const exists = (syscall: string) => (path: PathLike) => void existing(path, syscall);
  const link = (_target: PathLike, path: PathLike) => {
    throw fsError('ENOTSUP', 'link', path);
  };
  const calls = {
    stat,
    lstat: stat,
    readdir,
    mkdir,
    copyFile,
    cp,
    rm,
    rmdir,
    link,
    symlink: link,
    // A folder in the browser has no modes, owners or settable times.
    access: exists('access'),
    chmod: exists('chmod'),
    chown: exists('chown'),
    utimes: exists('utime'),
    fchmod() {},
    fchown() {},
    futimes() {},
    opendir(path: PathLike, options?: object) {
      const entries = readdir(path, { ...options, withFileTypes: true });
      const readSync = () => entries.shift() ?? null;
      const reading = { readSync, read: async () => readSync(), closeSync() {}, async close() {} };
      return {
        ...reading,
        path,
        async *[Symbol.asyncIterator]() {
          yield* entries.splice(0);
        },
      };
    },
    unlink: (path: PathLike) => rm(path),
    realpath: (path: PathLike) => existing(path, 'realpath') && at(path),
    readlink(path: PathLike) {
      throw fsError(files.stat(at(path)) ? 'EINVAL' : 'ENOENT', 'readlink', path);
    },
    rename(from: PathLike, to: PathLike) {
      const { kind } = existing(from, 'rename');
      if (at(from).normalize() === at(to).normalize()) return;
      needParent(to, 'rename');
      if (kind === 'directory' && files.stat(at(to))) rmdir(to);
      cp(from, to, { recursive: true });
      files.remove(at(from));
    },
    mkdtemp(prefix: string) {
      const path = prefix + Math.random().toString(36).slice(2, 8);
      mkdir(path);
      return path;
    },
    glob: (patterns: string | string[], { cwd = '.' }: { cwd?: string } = {}) =>
      (readdir(cwd, { recursive: true }) as string[]).filter((path) => picomatch.isMatch(path, patterns)),
  };
  return { calls, needParent };
}
