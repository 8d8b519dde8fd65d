import type { Bytes } from '../../agent/ports/files.ts';
import { codeOf } from '../file-error.ts';
import { childOf } from '../file-names.ts';
import { spliceBytes, withLength } from '../file-splices.ts';
import type { SyncFiles } from '../program.ts';
import type { Emscripten, FsNode, Stream } from './emscripten.ts';

const MODES = { file: 0o100666, directory: 0o40777 };
const FORMAT_BITS = 0o170000;
const ACCESS_BITS = 3;
const WRITE_ONLY = 1;

export interface Mounted {
  files: SyncFiles;
  onRead(path: string): void;
}

/**
 * Shows the layer to Python under `roots`. An error with no `code` is the sandbox voiding the run: it is let through,
 * and unwinds the interpreter. The result forgets what was looked up.
 */
export function mountLayer({ FS, ERRNO_CODES }: Emscripten, roots: string[], current: () => Mounted): () => void {
  /** The contents of files that were removed while open, as temporary files are. */
  const orphans = new WeakMap<FsNode, Bytes>();
  const failure = (code: string) => new FS.ErrnoError(ERRNO_CODES[code] ?? (ERRNO_CODES.EIO as number));
  const files = () => current().files;
  const pathIn = (parent: FsNode, name: string) => childOf(FS.getPath(parent), name);
  const contentOf = (node: FsNode) => orphans.get(node) ?? files().read(FS.getPath(node));
  const store = (node: FsNode, bytes: Bytes) =>
    orphans.has(node) ? orphans.set(node, bytes) : files().write(FS.getPath(node), bytes);

  function withErrno(operations: Record<string, (...args: never[]) => unknown>): object {
    const translated = Object.entries(operations).map(([name, operation]) => [
      name,
      (...args: never[]) => {
        try {
          return operation(...args);
        } catch (error) {
          const code = codeOf(error);
          throw typeof code === 'string' ? failure(code) : error;
        }
      },
    ]);
    return Object.fromEntries(translated);
  }

  function copy(from: string, to: string): void {
    if (files().stat(from)?.kind === 'file') files().write(to, files().read(from));
    else {
      files().makeDirectory(to);
      for (const { name } of files().list(from)) copy(childOf(from, name), childOf(to, name));
    }
  }

  const nodeOperations = withErrno({
    getattr(node: FsNode) {
      const orphan = orphans.get(node);
      const stat = orphan ? { size: orphan.length, modified: 0 } : files().stat(FS.getPath(node));
      if (!stat) throw failure('ENOENT');
      const time = new Date(stat.modified);
      const fixed = { dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 };
      return { ...fixed, ino: node.id, mode: node.mode, size: stat.size, atime: time, mtime: time, ctime: time };
    },
    setattr(node: FsNode, { size }: { size?: number }) {
      if (size !== undefined) store(node, size === 0 ? new Uint8Array() : withLength(contentOf(node), size));
    },
    lookup(parent: FsNode, name: string) {
      const kind = files().stat(pathIn(parent, name))?.kind;
      if (!kind) throw failure('ENOENT');
      return createNode(parent, name, MODES[kind]);
    },
    mknod(parent: FsNode, name: string, mode: number) {
      if (FS.isDir(mode)) files().makeDirectory(pathIn(parent, name));
      else if ((mode & FORMAT_BITS) === (MODES.file & FORMAT_BITS))
        files().write(pathIn(parent, name), new Uint8Array());
      else throw failure('EPERM');
      return createNode(parent, name, MODES[FS.isDir(mode) ? 'directory' : 'file']);
    },
    rename(node: FsNode, parent: FsNode, name: string) {
      const [from, to] = [FS.getPath(node), pathIn(parent, name)];
      if (files().stat(to)?.kind === 'directory' && files().list(to).length > 0) throw failure('ENOTEMPTY');
      if (from.normalize() !== to.normalize()) {
        copy(from, to);
        files().remove(from);
      }
      forget((known) => known.parent === parent && known.name === name);
      node.name = name;
    },
    unlink(parent: FsNode, name: string) {
      const node = FS.streams.find((stream) => stream?.node.parent === parent && stream.node.name === name)?.node;
      if (node) orphans.set(node, contentOf(node));
      files().remove(pathIn(parent, name));
    },
    rmdir(parent: FsNode, name: string) {
      if (files().list(pathIn(parent, name)).length > 0) throw failure('ENOTEMPTY');
      files().remove(pathIn(parent, name));
    },
    readdir: (node: FsNode) => [
      '.',
      '..',
      ...files()
        .list(FS.getPath(node))
        .map(({ name }) => name),
    ],
    symlink() {
      throw failure('EPERM');
    },
  });

  const streamOperations = withErrno({
    open({ node, flags }: Stream) {
      if (FS.isDir(node.mode) || (flags & ACCESS_BITS) === WRITE_ONLY) return;
      contentOf(node);
      current().onRead(FS.getPath(node));
    },
    read({ node }: Stream, heap: Int8Array, offset: number, length: number, position: number) {
      const bytes = contentOf(node).subarray(position, position + length);
      heap.set(bytes, offset);
      return bytes.length;
    },
    write({ node }: Stream, heap: Int8Array, offset: number, length: number, position: number) {
      store(
        node,
        spliceBytes(contentOf(node), new Uint8Array(heap.buffer, heap.byteOffset + offset, length), position),
      );
      return length;
    },
    llseek({ node, position }: Stream, offset: number, whence: number) {
      const target =
        offset + (whence === 1 ? position : whence === 2 && !FS.isDir(node.mode) ? contentOf(node).length : 0);
      if (target < 0) throw failure('EINVAL');
      return target;
    },
  });

  function createNode(parent: FsNode | null, name: string, mode: number): FsNode {
    return Object.assign(FS.createNode(parent, name, mode), { node_ops: nodeOperations, stream_ops: streamOperations });
  }

  function forget(isStale: (node: FsNode) => boolean): void {
    for (const first of FS.nameTable.filter(Boolean))
      for (let node = first; node; node = node.name_next) if (isStale(node)) FS.destroyNode(node);
  }

  for (const root of roots) {
    FS.mkdirTree(root);
    FS.mount({ mount: () => createNode(null, '/', MODES.directory) }, {}, root);
  }
  return () => forget((node) => node.node_ops === nodeOperations && node.parent !== node);
}
