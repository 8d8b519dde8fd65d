import type { Bytes, Entry } from '../../agent/ports/files.ts';
import { decodeText, encodeText } from '../byte-text.ts';
import { fileError } from '../file-error.ts';
import { canonical } from '../file-names.ts';
import type { Stat } from '../program.ts';
import type { Files } from '../protocol.ts';

/** The part of Node's `fs.promises` that isomorphic-git calls. */
export function promisesOf(files: Files, gitdir: string) {
  // It asks for the repository and a pack before every object, and looks for each object among the loose ones.
  const standing = new Map<string, Stat>();
  let fanOut: Promise<Entry[]> | undefined;
  async function known(path: string): Promise<string> {
    const top = /^\/objects\/([\da-f]{2})(\/|$)/.exec(path.slice(gitdir.length))?.[1];
    if (!top) return canonical(path);
    fanOut ??= files.list(`${gitdir}/objects`);
    if ((await fanOut).some(({ name }) => name === top)) return canonical(path);
    throw fileError('ENOENT', path);
  }
  const changing = (work: Promise<void>) =>
    work.then(() => {
      fanOut = undefined;
    });
  const stat = async (path: string) => {
    const found = standing.get(path) ?? (await files.stat(canonical(path)));
    if (found && (path === gitdir || path.startsWith(`${gitdir}/objects/pack/`))) standing.set(path, found);
    if (!found) throw Object.assign(new Error(path), { code: 'ENOENT' });
    const { kind, size, modified } = found;
    const is = { isFile: () => kind === 'file', isDirectory: () => kind !== 'file', isSymbolicLink: () => false };
    return { ...is, size, mode: 0o100644, mtimeMs: modified, ctimeMs: modified, ino: 0, dev: 0, uid: 0, gid: 0 };
  };
  const remove = (path: string) => files.remove(canonical(path));
  const noLinks = () => Promise.reject(new Error('There are no links here.'));
  return {
    async readFile(path: string, options?: string | { encoding?: string }) {
      const bytes = await files.read(await known(path));
      return (typeof options === 'string' ? options : options?.encoding) ? decodeText(bytes) : bytes;
    },
    writeFile: (path: string, data: string | Bytes) =>
      changing(files.write(canonical(path), typeof data === 'string' ? encodeText(data) : new Uint8Array(data))),
    readdir: async (path: string) => (await files.list(await known(path))).map(({ name }) => name),
    mkdir: (path: string) => changing(files.makeDirectory(canonical(path))),
    stat,
    lstat: stat,
    unlink: remove,
    rmdir: remove,
    readlink: noLinks,
    symlink: noLinks,
  };
}
