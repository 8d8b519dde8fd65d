import type { BufferEncoding, FileContent, FsStat, IFileSystem } from 'just-bash/browser';
import { fromLatin1, toLatin1 } from '../../agent/bytes.ts';
import { isWithin } from '../../agent/paths.ts';
import type { Bytes, Entry } from '../../agent/ports/files.ts';
import { decodeText, encodeText } from '../byte-text.ts';
import { fileError } from '../file-error.ts';
import { canonical, childOf, isRooted, nameOf, parentOf, ROOTS } from '../file-names.ts';
import type { Stat } from '../program.ts';
import type { Files } from '../protocol.ts';

type Encoding = BufferEncoding | { encoding?: BufferEncoding | null };

const COMMAND_DIRECTORIES = ['/bin', '/usr/bin'];
const DEVICES = ['null', 'stdin', 'stdout', 'stderr', 'tty'];
const NOTHING: Bytes = new Uint8Array();

function isBinary(options?: Encoding): boolean {
  const encoding = typeof options === 'string' ? options : options?.encoding;
  return encoding === 'binary' || encoding === 'latin1';
}

function bytesOf(content: FileContent, options?: Encoding): Bytes {
  if (typeof content !== 'string') return new Uint8Array(content);
  // just-bash calls text binary when its first 8 KB are ASCII.
  return isBinary(options) && !/[\u0100-\uffff]/.test(content) ? fromLatin1(content) : encodeText(content);
}

const entries = (kind: Entry['kind'], names: Iterable<string>): Entry[] => [...names].map((name) => ({ name, kind }));

/** The command's files as just-bash wants them, with `/bin` and `/dev` beside them. There are no links or modes. */
export class ShellFileSystem implements IFileSystem {
  /** What `/dev/stdin` holds, one character for each byte. */
  stdin = '';
  /** Set while a search runs: the only guarded files that it may read. */
  named: Set<string> | undefined;
  readonly #files: Files;
  readonly #commands: ReadonlySet<string>;
  /** The pipes of process substitution, under `/dev/fd`. */
  readonly #pipes = new Map<string, Bytes>();

  constructor(files: Files, commands: ReadonlySet<string>) {
    this.#files = files;
    this.#commands = commands;
  }

  resolvePath = (base: string, path: string): string => canonical(path, base);

  getAllPaths = (): string[] => [];

  async readFileBuffer(spelled: string): Promise<Bytes> {
    const path = canonical(spelled);
    if (isRooted(path))
      return this.named?.has(path) === false ? ((await this.#files.search(path)) ?? NOTHING) : this.#files.read(path);
    if (path === '/dev/stdin') return fromLatin1(this.stdin);
    if ((await this.stat(path)).isDirectory) throw fileError('EISDIR', path);
    return this.#pipes.get(path) ?? NOTHING;
  }

  async readFile(path: string, options?: Encoding): Promise<string> {
    return (isBinary(options) ? toLatin1 : decodeText)(await this.readFileBuffer(path));
  }

  writeFile = (path: string, content: FileContent, options?: Encoding) =>
    this.#put('write', canonical(path), bytesOf(content, options));

  appendFile = (path: string, content: FileContent, options?: Encoding) =>
    this.#put('append', canonical(path), bytesOf(content, options));

  exists = async (path: string) => (await this.#stat(canonical(path))) !== undefined;

  stat = async (spelled: string): Promise<FsStat> => {
    const path = canonical(spelled);
    const stat = await this.#stat(path);
    if (!stat) throw fileError('ENOENT', path);
    const isFile = stat.kind === 'file';
    const mtime = new Date(stat.modified);
    return { isFile, isDirectory: !isFile, isSymbolicLink: false, mode: 0o755, size: stat.size, mtime, identity: path };
  };

  lstat = this.stat;

  async realpath(path: string): Promise<string> {
    await this.stat(path);
    return canonical(path);
  }

  readdir = async (path: string) => (await this.#list(canonical(path))).map(({ name }) => name);

  readdirWithFileTypes = async (path: string) =>
    (await this.#list(canonical(path))).map(({ name, kind }) => ({
      name,
      isFile: kind === 'file',
      isDirectory: kind === 'directory',
      isSymbolicLink: false,
    }));

  async mkdir(spelled: string, { recursive = false } = {}): Promise<void> {
    const path = canonical(spelled);
    const kind = (await this.#stat(path))?.kind;
    if (kind === 'directory' && recursive) return;
    if (kind) throw fileError('EEXIST', path);
    if (!recursive) await this.stat(parentOf(path));
    await this.#files.makeDirectory(path);
  }

  async createExclusive(path: string, { directory }: { directory?: boolean }): Promise<void> {
    if (await this.exists(path)) throw fileError('EEXIST', path);
    await (directory ? this.mkdir(path) : this.writeFile(path, ''));
  }

  async rm(spelled: string, { recursive = false, force = false } = {}): Promise<void> {
    const path = canonical(spelled);
    if (this.#pipes.delete(path) || (force && !(await this.exists(path)))) return;
    if ((await this.stat(path)).isDirectory && !recursive && (await this.#list(path)).length > 0)
      throw fileError('ENOTEMPTY', path);
    await this.#files.remove(path);
  }

  async cp(source: string, target: string, { recursive = false } = {}): Promise<void> {
    const [from, to] = [canonical(source), canonical(target)];
    if ((await this.stat(from)).isFile) return this.writeFile(to, await this.readFileBuffer(from));
    if (!recursive) throw fileError('EISDIR', from);
    if (isWithin(to, from)) throw fileError('EINVAL', to, 'a directory cannot go inside itself');
    await this.#files.makeDirectory(to);
    for (const name of await this.readdir(from)) await this.cp(childOf(from, name), childOf(to, name), { recursive });
  }

  async mv(source: string, target: string): Promise<void> {
    if (canonical(source) === canonical(target)) return;
    await this.cp(source, target, { recursive: true });
    await this.rm(source, { recursive: true });
  }

  chmod = async (path: string) => void (await this.stat(path));

  utimes = this.chmod;

  symlink = (_target: string, path: string) => Promise.reject(fileError('ENOTSUP', path));

  link = this.symlink;

  readlink = (path: string) => Promise.reject(fileError('EINVAL', path));

  async #put(how: 'write' | 'append', path: string, bytes: Bytes): Promise<void> {
    if (parentOf(path) === '/dev/fd') this.#pipes.set(path, bytes);
    else if (parentOf(path) !== '/dev' || !DEVICES.includes(nameOf(path))) await this.#files[how](path, bytes);
  }

  async #stat(path: string): Promise<Stat | undefined> {
    if (isRooted(path) && !ROOTS.includes(path)) return this.#files.stat(path);
    const [parent, name] = [parentOf(path), nameOf(path)];
    let kind: Entry['kind'] | undefined = 'directory';
    if (COMMAND_DIRECTORIES.includes(parent)) kind = this.#commands.has(name) ? 'file' : undefined;
    else if (path !== '/') kind = this.#systemEntries(parent)?.find((entry) => entry.name === name)?.kind;
    return kind && { kind, size: this.#pipes.get(path)?.length ?? 0, modified: 0 };
  }

  async #list(path: string): Promise<Entry[]> {
    const found = this.#systemEntries(path) ?? (await this.#files.list(path));
    return found.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  #systemEntries(path: string): Entry[] | undefined {
    if (path === '/') return entries('directory', ['bin', 'dev', 'usr', ...ROOTS.map(nameOf)]);
    if (path === '/usr') return entries('directory', ['bin']);
    if (path === '/dev') return [...entries('directory', ['fd']), ...entries('file', DEVICES)];
    if (path === '/dev/fd') return entries('file', [...this.#pipes.keys()].map(nameOf));
    return COMMAND_DIRECTORIES.includes(path) ? entries('file', this.#commands) : undefined;
  }
}
