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

/**
 * Runs `walk`, which changes nothing, on the listings that the index has. Those that it lacks seem empty, and are loaded
 * side by side for the next try.
 */
export async function untilListed<Result>(
  list: Lister,
  walk: (listed: (directory: string, stored?: string) => readonly Branch[]) => Result,
): Promise<Result> {
  const loaded = new Map<string, readonly Branch[]>();
  for (;;) {
    const loading: Promise<unknown>[] = [];
    const result = walk((directory, stored) => {
      const listing = (loaded.size > 0 && loaded.get(directory)) || list(directory, stored);
      if (!(listing instanceof Promise)) return listing;
      loading.push(listing.then((branches) => loaded.set(directory, branches)));
      return [];
    });
    if (loading.length === 0) return result;
    await Promise.all(loading);
  }
}

/** What `visit` finds under a directory, depth first in the order of the names. */
export const walk = <Item>(list: Lister, top: Top, visit: Visit<Item>): Promise<Item[]> =>
  untilListed(list, (listed) => {
    const found: Item[] = [];
    function under(path: string, prefix: string, depth: number, stored?: string): void {
      const place = { path, prefix, depth };
      for (const branch of listed(path, stored))
        if (visit(branch, place, found) && branch.kind === 'directory')
          under(childOf(path, branch.name), `${prefix}${branch.name}/`, depth + 1, branch.stored);
    }
    under(top.path, top.prefix, 1);
    return found;
  });
