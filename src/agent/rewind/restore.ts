import { hashOf } from '../hash.ts';
import type { Change } from '../log/records.ts';
import { ancestorsOf } from '../paths.ts';
import type { Blobs, Layer } from '../ports/files.ts';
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
    if (kind) await layer.remove(path);
    return true;
  }

  async function bringBack({ path, before }: Span): Promise<void> {
    if (before === null) return;
    for (const above of ancestorsOf(path)) {
      if ((await kindAt(above)) !== 'file') continue;
      if (!mayOverwrite(above)) return;
      await layer.remove(above);
    }
    await (isFile(before) ? layer.write(path, await blobs.get(before)) : layer.makeDirectory(path));
  }

  // Spans are in the order of their paths, so what a directory holds is cleared before it, and brought back after.
  const cleared: Span[] = [];
  for (const span of spans.toReversed()) if (await clear(span)) cleared.push(span);
  for (const span of cleared.reverse()) await bringBack(span);
  return { changes: await layer.changes(), conflicts: [...conflicts].sort() };
}
