import { hashOf } from '../hash.ts';
import type { Change } from '../log/records.ts';
import { ancestorsOf } from '../paths.ts';
import type { Blobs, Layer } from '../ports/files.ts';
import { sideBySide } from '../side-by-side.ts';
import { isFile, type Span } from './file-history.ts';

export interface Restoration {
  /** From the folder as it is now. */
  changes: Change[];
  /** The paths where going back would lose something that someone else wrote. */
  conflicts: string[];
}

/** Stages, on `layer`, the way back to where each span began. Conflicts stay as they are, unless `overwrite`. */
export async function restore(layer: Layer, blobs: Blobs, spans: Span[], overwrite: boolean): Promise<Restoration> {
  const conflicts = new Set<string>();
  const mayOverwrite = (path: string) => {
    conflicts.add(path);
    return overwrite;
  };
  const kindAt = async (path: string) => (await layer.stat(path))?.kind;

  /** Whether the path is now free for what it held. */
  async function clear({ path, before, after, mixed }: Span): Promise<boolean> {
    const kind = await kindAt(path);
    const now = kind === 'file' ? await hashOf(await layer.read(path)) : (kind ?? null);
    if (now === before) return false;
    const occupied = kind === 'directory' && (await layer.list(path)).length > 0;
    // A directory that someone has put to use simply stays.
    if (occupied && before === null) return false;
    const theirs = occupied || ((isFile(now) || isFile(before)) && (now !== after || mixed));
    if (theirs && !mayOverwrite(path)) return false;
    if (kind && !(kind === 'file' && isFile(before))) await layer.remove(path);
    return true;
  }

  /** By directory, whether it may hold something, once a file in its place is gone. */
  const roomIn = new Map<string, Promise<boolean>>();
  async function makeRoom(directory: string): Promise<boolean> {
    if ((await kindAt(directory)) !== 'file') return true;
    if (!mayOverwrite(directory)) return false;
    await layer.remove(directory);
    return true;
  }

  async function bringBack({ path, before }: Span): Promise<void> {
    if (before === null) return;
    for (const above of ancestorsOf(path)) {
      if (!roomIn.has(above)) roomIn.set(above, makeRoom(above));
      if (!(await roomIn.get(above))) return;
    }
    await (isFile(before) ? layer.write(path, await blobs.get(before)) : layer.makeDirectory(path));
  }

  // What a directory holds is cleared before it, and brought back after.
  const depthOf = ({ path }: Span) => ancestorsOf(path).length;
  const cleared: Span[][] = [];
  for (const depth of [...new Set(spans.map(depthOf))].sort((one, other) => other - one)) {
    const level = spans.filter((span) => depthOf(span) === depth);
    const free = await sideBySide(level, clear);
    cleared.unshift(level.filter((_, at) => free[at]));
  }
  for (const level of cleared) await sideBySide(level, bringBack);
  return { changes: await layer.changes(), conflicts: [...conflicts].sort() };
}
