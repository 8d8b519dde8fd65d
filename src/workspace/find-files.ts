import type { Folder } from '../agent/ports/files.ts';
import { bestMatches, type Searchable, searchable } from './matcher.ts';
import { ownLayer } from './own-layer.ts';

interface Listing {
  cursor: number;
  files: Searchable[];
}

const listings = new WeakMap<Folder, Promise<Listing | undefined>>();

/** Lists the folder again only if it has changed, and then prepares only the paths that are new. */
async function refreshed(folder: Folder, earlier: Listing | undefined): Promise<Listing> {
  const { cursor, paths } = await folder.changedSince(earlier?.cursor);
  if (earlier && paths?.length === 0) return earlier;
  const known = new Map(earlier?.files.map((file) => [file.text, file]));
  const files = (await ownLayer(folder).walk('')).map((path) => known.get(path) ?? searchable(path));
  return { cursor, files };
}

/** The paths that best fit what was typed, for the user's own eyes. */
export async function findFiles(folder: Folder, typed: string, limit: number): Promise<string[]> {
  const listing = Promise.resolve(listings.get(folder)).then((earlier) => refreshed(folder, earlier));
  listings.set(
    folder,
    listing.catch(() => undefined),
  );
  return bestMatches((await listing).files, typed, limit).map(({ item }) => item.text);
}
