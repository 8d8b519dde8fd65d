import { childOf } from '../agent/paths.ts';
import type { Entry } from '../agent/ports/files.ts';

/** What stands at a path. `path` is spelled as on disk, as far as it exists. */
export type Found = { path: string } & (
  | { kind: 'file'; handle: FileSystemFileHandle; file: File }
  | { kind: 'directory'; handle: FileSystemDirectoryHandle }
  /** `taken`: the disk answers to the name with an entry that is spelled otherwise, such as in another case. */
  | { kind: undefined; taken?: boolean }
);

type Listed = FileSystemDirectoryHandle | { name: string; kind: 'file' };

/** By name, and also by composed name where no entry is spelled so. */
type Listing = Map<string, Listed>;

/** Past this many entries, the earliest listings are let go. */
const MOST_ENTRIES = 60_000;
/** A handle saves a request, and holds 5 KB in this process and 6 KB in the browser's own. Other files are opened by name. */
const MOST_FILE_HANDLES = 5000;

export const errorName = (error: unknown): string => (error instanceof Error ? error.name : '');

const isGone = (error: unknown): boolean => ['NotFoundError', 'TypeMismatchError'].includes(errorName(error));

/** Chromium writes to such a file, and moves it into place on closing. */
export const SWAP_SUFFIX = /(\.\d+)?\.crswap$/;

/** Tells one version of a file from the next without reading it. */
export const stampOf = (file: File): string => `${file.size}@${file.lastModified}`;

export const byName = (one: Entry, other: Entry): number => (one.name < other.name ? -1 : 1);

/**
 * Finds paths in a folder. It opens only names that a listing gave, so a second spelling that the disk would accept
 * (another case, a short name) never reaches a file past its rule. Listings are kept, and checked as they are used.
 */
export class Disk {
  readonly #root: FileSystemDirectoryHandle;
  readonly #listings = new Map<string, Promise<Listing>>();
  /** Of the listings as they were loaded, the earliest first. */
  readonly #sizes = new Map<string, number>();
  #entries = 0;
  readonly #files = new Map<string, FileSystemFileHandle>();

  constructor(root: FileSystemDirectoryHandle) {
    this.#root = root;
  }

  async find(path: string): Promise<Found> {
    for (const fresh of [false, true]) {
      try {
        return await this.#descend(path, fresh);
      } catch (error) {
        if (!isGone(error)) throw error;
      }
    }
    return { path, kind: undefined };
  }

  /** What a directory holds now, in the order of the names. */
  async list(path: string, handle: FileSystemDirectoryHandle): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const [key, { name, kind }] of await this.#load(path, handle)) if (key === name) entries.push({ name, kind });
    return entries.sort(byName);
  }

  /** Keeps a listing in step with our own writes, so that none has to be loaded again. */
  async note(directory: string, name: string, handle?: FileSystemHandleUnion): Promise<void> {
    const listing = await this.#listings.get(directory);
    this.#listings.delete(childOf(directory, name));
    this.#files.delete(childOf(directory, name));
    if (!listing) return;
    if (handle) return this.#enter(directory, listing, handle);
    for (const key of [name, name.normalize()]) if (listing.get(key)?.name === name) listing.delete(key);
  }

  async #descend(wanted: string, fresh: boolean): Promise<Found> {
    const names = wanted ? wanted.split('/') : [];
    let directory = this.#root;
    let path = '';
    for (const [depth, name] of names.entries()) {
      const last = depth === names.length - 1;
      const absent = () => childOf(path, names.slice(depth).join('/'));
      const kept = fresh ? undefined : this.#listings.get(path);
      let entry = lookUp(await (kept ?? this.#load(path, directory)), name);
      if (!entry) {
        if (!(await answersTo(directory, name))) return { path: absent(), kind: undefined };
        entry = lookUp(await this.#load(path, directory), name);
        if (!entry) return { path: absent(), kind: undefined, taken: last };
      }
      if (entry.kind === 'file') {
        const handle = this.#files.get(childOf(path, entry.name)) ?? (await directory.getFileHandle(entry.name));
        const file = await handle.getFile();
        if (!last) return { path: absent(), kind: undefined };
        return { path: childOf(path, entry.name), kind: 'file', handle, file };
      }
      directory = last && kept ? await directory.getDirectoryHandle(entry.name) : entry;
      path = childOf(path, entry.name);
    }
    return { path, kind: 'directory', handle: directory };
  }

  #load(path: string, directory: FileSystemDirectoryHandle): Promise<Listing> {
    const loading = (async () => {
      const listing: Listing = new Map();
      for await (const handle of directory.values()) this.#enter(path, listing, handle);
      this.#makeRoom(path, listing.size);
      return listing;
    })();
    this.#listings.set(path, loading);
    loading.catch(() => this.#listings.delete(path));
    return loading;
  }

  /** A huge directory stays, and is not counted: listing it again for each of its files would take far too long. */
  #makeRoom(path: string, size: number): void {
    this.#entries -= this.#sizes.get(path) ?? 0;
    this.#sizes.delete(path);
    if (size > MOST_ENTRIES / 4) return;
    this.#sizes.set(path, size);
    this.#entries += size;
    for (const [earliest, held] of this.#sizes) {
      if (this.#entries <= MOST_ENTRIES) break;
      this.#entries -= held;
      this.#sizes.delete(earliest);
      this.#listings.delete(earliest);
    }
  }

  #enter(directory: string, listing: Listing, handle: FileSystemHandleUnion): void {
    const { name } = handle;
    const entry: Listed = handle.kind === 'directory' ? handle : { name, kind: 'file' };
    listing.set(name, entry);
    if (!listing.has(name.normalize())) listing.set(name.normalize(), entry);
    const path = childOf(directory, name);
    if (handle.kind === 'file' && (this.#files.size < MOST_FILE_HANDLES || this.#files.has(path)))
      this.#files.set(path, handle);
  }
}

const lookUp = (listing: Listing, name: string) => listing.get(name) ?? listing.get(name.normalize());

/** One question instead of a whole listing. */
async function answersTo(directory: FileSystemDirectoryHandle, name: string): Promise<boolean> {
  for (const spelling of new Set([name, name.normalize('NFC'), name.normalize('NFD')])) {
    try {
      await directory.getFileHandle(spelling);
      return true;
    } catch (error) {
      if (errorName(error) === 'TypeMismatchError') return true;
      // The browser hides names that it never allows (a TypeError), and links out of the folder (a SecurityError).
      if (!['NotFoundError', 'TypeError', 'SecurityError'].includes(errorName(error))) throw error;
    }
  }
  return false;
}
