import { Failure } from '../agent/failure.ts';
import { hashOf } from '../agent/hash.ts';
import type { Bytes, Folder, Layer } from '../agent/ports/files.ts';
import { memoryBlobs, ownLayer } from './own-layer.ts';

/** The path itself, or `name (2).ext` where another file has it. It may hold the same file already. */
async function freePath(layer: Layer, path: string, bytes: Bytes): Promise<string> {
  for (let copy = 1; ; copy++) {
    const tried = copy === 1 ? path : path.replace(/(?<=[^/])(\.[^./]+)?$/, ` (${copy})$1`);
    const found = await layer.stat(tried);
    if (!found) return tried;
    const alike = found.kind === 'file' && found.size === bytes.length;
    if (alike && (await hashOf(await layer.read(tried))) === (await hashOf(bytes))) return tried;
  }
}

/**
 * Adds all of the files or none, and replaces nothing. A path that ends in a slash is a directory.
 * Returns where each file now is.
 */
export async function addFiles(folder: Folder, files: Map<string, Bytes>): Promise<string[]> {
  const placed: string[] = [];
  const blobs = memoryBlobs();
  const layer = ownLayer(folder, { blobs });
  for (const [written, bytes] of files) {
    const path = written.normalize().replace(/^[/\\]+/, '');
    if (path.split(/[/\\]/).includes('..'))
      throw new Failure('denied', `Nothing was imported: ${written} points outside the folder.`);
    if (path === '' || path.endsWith('/')) await layer.makeDirectory(path);
    else {
      const free = await freePath(layer, path, bytes);
      await layer.write(free, bytes);
      placed.push(free);
    }
  }
  await folder.apply(await layer.changes(), blobs, { recovering: false });
  return placed;
}

/** Takes away the one directory that holds everything, as in the ZIP of a project. */
export function withoutWrapper(files: Map<string, Bytes>): Map<string, Bytes> {
  const paths = [...files.keys()];
  const wrapper = /^[^./][^/]*\//.exec(paths[0] ?? '')?.[0];
  if (!wrapper || !paths.every((path) => path.startsWith(wrapper))) return files;
  return new Map([...files].map(([path, bytes]) => [path.slice(wrapper.length), bytes]));
}
