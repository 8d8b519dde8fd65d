import type { Layer } from '../../agent/ports/files.ts';
import type { Branch, Lister } from '../draft.ts';
import { childOf } from '../file-names.ts';

/** What a recursive command runs on. `signal` tells that the command has ended. */
export interface Ground {
  layer: Layer;
  list: Lister;
  signal: AbortSignal;
}

/** Where a recursive command starts. */
export interface Top {
  path: string;
  /** What goes before the names in it. */
  prefix: string;
}

/** Given an entry and its directory, adds to `found`, and says whether to go into the entry. */
type Visit<Item> = (branch: Branch, place: Top & { depth: number }, found: Item[]) => boolean;

/** What `visit` finds under a directory, depth first in the order of the names. Directories are listed side by side. */
export async function walk<Item>(list: Lister, top: Top, visit: Visit<Item>): Promise<Item[]> {
  async function under(place: Top & { depth: number }, stored?: string): Promise<Item[][]> {
    const parts: (Item[][] | Promise<Item[][]>)[] = [];
    let found: Item[] = [];
    for (const branch of await list(place.path, stored)) {
      if (!visit(branch, place, found) || branch.kind !== 'directory') continue;
      const { name } = branch;
      const below = { path: childOf(place.path, name), prefix: `${place.prefix}${name}/`, depth: place.depth + 1 };
      parts.push([found], under(below, branch.stored));
      found = [];
    }
    return parts.length === 0 ? [found] : [...(await Promise.all(parts)).flat(), found];
  }
  const all: Item[] = [];
  for (const part of await under({ ...top, depth: 1 })) for (const item of part) all.push(item);
  return all;
}
