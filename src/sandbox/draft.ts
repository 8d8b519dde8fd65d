import { Failure, messageOf } from '../agent/failure.ts';
import { childOf, WORKSPACE } from '../agent/paths.ts';
import type { Bytes, Entry, Layer } from '../agent/ports/files.ts';
import { sideBySide } from '../agent/side-by-side.ts';
import { type Soon, whenKnown } from '../agent/soon.ts';
import { byName } from '../workspace/disk.ts';
import { type Edit, Edits, type Written } from './edits.ts';
import { codeOf, fileError } from './file-error.ts';
import { canonical, isRooted, nameOf, parentOf, ROOTS } from './file-names.ts';
import type { Stat } from './program.ts';
import type { Files } from './protocol.ts';

/** `stored` is its short path in the layer. What the command wrote has none. */
export interface Branch extends Entry {
  stored?: string;
}

/** Lists from the index, in the order of the names, for one walk. Each directory but the first comes with its `stored`. */
export type Lister = (directory: string, stored?: string) => Soon<readonly Branch[]>;

type Source = Pick<Files, 'stat' | 'list' | 'read'> & Pick<Layer, 'isGuarded'> & { lister(): Promise<Lister> };

/** The index gives the same listing until its directory changes. */
const branches = new WeakMap<readonly Entry[], Branch[]>();

function branchesOf(directory: string, entries: readonly Entry[]): Branch[] {
  const known =
    branches.get(entries) ??
    entries.map(({ name, kind }) => ({ name: name.normalize(), kind, stored: childOf(directory, name) })).sort(byName);
  branches.set(entries, known);
  return known;
}

const DIRECTORY: Stat = { kind: 'directory', size: 0, modified: 0 };
let writes = 0;

/** The layer, with Node's errors. `refusals` gains the reason for each, which most commands hide. */
export function sourceOf(layer: Layer, refusals: Set<string>, onSecret: () => void): Source {
  const refuse = (path: string) => (error: unknown) => {
    const kind = error instanceof Failure ? error.kind : 'failed';
    if (kind === 'not-found') throw fileError('ENOENT', path);
    if (kind === 'bad-arguments') throw fileError('EISDIR', path);
    refusals.add(messageOf(error));
    throw fileError(kind === 'denied' ? 'EACCES' : 'EIO', path, messageOf(error));
  };
  return {
    isGuarded: (path) => isRooted(path) && layer.isGuarded(path),
    async read(path) {
      const bytes = await layer.read(path).catch(refuse(path));
      if (layer.isGuarded(path)) onSecret();
      return bytes;
    },
    async stat(path) {
      if (path === '/' || ROOTS.includes(path)) return DIRECTORY;
      return isRooted(path) ? layer.stat(path).catch(refuse(path)) : undefined;
    },
    async list(directory) {
      if (directory === '/') return ROOTS.map((root) => ({ name: nameOf(root), kind: 'directory' }));
      const entries = await layer.list(directory).catch(refuse(directory));
      return entries.map(({ name, kind }) => ({ name: name.normalize('NFC'), kind }));
    },
    async lister() {
      const list = await layer.lister();
      const under = (stored: string) => whenKnown(list(stored), (entries) => branchesOf(stored, entries));
      return (directory, stored = directory === WORKSPACE ? '' : undefined) =>
        stored === undefined ? layer.stat(directory).then((stat) => (stat ? under(stat.path) : [])) : under(stored);
    },
  };
}

/** A command's writes, held back from the layer until it has ended in time. */
export class Draft implements Omit<Files, 'isGuarded'>, Source {
  readonly edits = new Edits();
  readonly #source: Source;
  readonly #stats = new Map<string, Stat>();

  constructor(source: Source) {
    this.#source = source;
  }

  /** What the command wrote itself is no secret from it. */
  isGuarded(path: string): boolean {
    return this.edits.at(path) === undefined && this.#source.isGuarded(path);
  }

  touches(path: string): boolean {
    return this.edits.touches(path) || (this.#source instanceof Draft && this.#source.touches(path));
  }

  async stat(path: string): Promise<Stat | undefined> {
    const written = this.edits.at(path);
    if (written === undefined) return this.#source.stat(path);
    return written ? this.#stats.get(path) : undefined;
  }

  async list(directory: string): Promise<Entry[]> {
    const kind = (await this.stat(directory))?.kind;
    if (kind !== 'directory') throw fileError(kind ? 'ENOTDIR' : 'ENOENT', directory);
    return this.edits.list(directory, this.edits.at(directory) ? [] : await this.#source.list(directory));
  }

  async lister(): Promise<Lister> {
    const behind = await this.#source.lister();
    if (!this.edits.touches('/')) return behind;
    return (directory, stored) =>
      whenKnown(this.edits.at(directory) ? [] : behind(directory, stored), (all) => this.edits.list(directory, all));
  }

  async read(path: string): Promise<Bytes> {
    const written = this.edits.at(path);
    if (written === 'directory' || path === '/') throw fileError('EISDIR', path);
    if (written) return written;
    if (written === null || !isRooted(path)) throw fileError('ENOENT', path);
    return this.#source.read(path);
  }

  async search(path: string): Promise<Bytes | undefined> {
    return this.isGuarded(path) ? undefined : this.read(path);
  }

  async write(path: string, bytes: Bytes): Promise<void> {
    const kind = (await this.stat(path))?.kind;
    if (kind === 'directory') throw fileError('EISDIR', path);
    if (!kind && isRooted(path)) await this.makeDirectory(parentOf(path));
    this.#set(path, bytes);
  }

  async append(path: string, bytes: Bytes): Promise<void> {
    const before = await this.read(path).catch((error) => {
      if (codeOf(error) !== 'ENOENT') throw error;
    });
    if (!before) return this.write(path, bytes);
    if (bytes.length > 0) this.#set(path, extended(before, bytes));
  }

  async makeDirectory(path: string): Promise<void> {
    const kind = (await this.stat(path))?.kind;
    if (kind === 'file') throw fileError('ENOTDIR', path);
    if (kind) return;
    await this.makeDirectory(parentOf(path));
    // A call beside this one may have made it, and filled it, meanwhile.
    if (!this.edits.at(path)) this.#set(path, 'directory');
  }

  async remove(path: string): Promise<void> {
    this.#set(path, null);
  }

  /** Takes over a program's edits. */
  async adopt(edits: Edit[]): Promise<void> {
    for (const [spelled, written] of edits) {
      const path = canonical(spelled);
      if (written) await this.makeDirectory(parentOf(path));
      this.#set(path, written);
    }
  }

  async commit(layer: Layer): Promise<void> {
    const put = async ([path, written]: Edit) => {
      const kind = (await layer.stat(path))?.kind;
      const isFile = written instanceof Uint8Array;
      if (kind && !(isFile && kind === 'file')) await layer.remove(path);
      if (isFile) await layer.write(path, roomy.has(written.buffer) ? written.slice() : written);
      else if (written) await layer.makeDirectory(path);
    };
    const edits = this.edits.all();
    // Only a directory has other edits under it.
    for (const edit of edits) if (edit[1] === 'directory') await put(edit);
    await sideBySide(
      edits.filter(([, written]) => written !== 'directory'),
      put,
    );
  }

  #set(path: string, written: Written): void {
    this.edits.set(path, written);
    const modified = Date.now();
    if (written === 'directory') this.#stats.set(path, { ...DIRECTORY, modified });
    else if (written) this.#stats.set(path, { kind: 'file', size: written.length, modified, stamp: `#${++writes}` });
  }
}

/** Buffers with room to spare, and how much of each is in use. */
const roomy = new WeakMap<ArrayBuffer, number>();

/** Doubles its room as it goes, so that a loop of appends takes linear time. */
function extended(before: Bytes, more: Bytes): Bytes {
  const length = before.length + more.length;
  const fits = roomy.get(before.buffer) === before.length && length <= before.buffer.byteLength;
  const bytes = new Uint8Array(fits ? before.buffer : new ArrayBuffer(length * 2), 0, length);
  if (!fits) bytes.set(before);
  bytes.set(more, before.length);
  roomy.set(bytes.buffer, length);
  return bytes;
}
