import ignore, { type Ignore } from 'ignore';
import pLimit from 'p-limit';
import { ancestorsOf, childOf, folded, nameOf, parentOf } from '../agent/paths.ts';
import type { Entry } from '../agent/ports/files.ts';
import type { Soon } from '../agent/soon.ts';
import { byName, type Disk, SWAP_SUFFIX } from './disk.ts';
import { bytesOf } from './file-bytes.ts';
import { type Journal, touchedBy } from './journal.ts';
import { decodeText } from './text.ts';

/** The `.gitignore` files that govern a directory, nearest first. */
type Ignores = { directory: string; rules: Ignore }[];

/** What a directory holds that is not ignored, as paths. */
interface Scan {
  ignores: Ignores;
  files: string[];
  directories: string[];
}

/** Left out even where no `.gitignore` names them, unless a search starts inside them. */
const NEVER_INDEXED = new Set(['.git', 'node_modules']);
/** More would be no faster, and would keep every other request to the disk waiting. */
const PARALLEL_LISTINGS = 3;
/** Up to this many changes are looked at one by one, since a listing costs time for each of its files. */
const MOST_AMENDED = 16;

function isIgnored(entry: string, ignores: Ignores): boolean {
  if (NEVER_INDEXED.has(nameOf(entry.replace(/\/$/, ''))) || SWAP_SUFFIX.test(entry)) return true;
  for (const { directory, rules } of ignores) {
    const { ignored, unignored } = rules.test(entry.slice(directory ? directory.length + 1 : 0).normalize());
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The names of a folder's files. Only directories that changed are listed again. */
export class NameIndex {
  readonly #disk: Disk;
  readonly #journal: Journal;
  readonly #listings = new Map<string, Soon<Entry[]>>();
  readonly #scans = new Map<string, Promise<Scan>>();
  readonly #limit = pLimit(PARALLEL_LISTINGS);
  /** The last answer of `files`, until something changes. */
  #latest: { directory: string; files: Promise<string[]> } | undefined;
  #cursor: number | undefined;

  constructor(disk: Disk, journal: Journal) {
    this.#disk = disk;
    this.#journal = journal;
  }

  /** Less what git would ignore. An ignored directory gives its files when it is asked for by name, as in ripgrep. */
  async files(directory: string): Promise<readonly string[]> {
    await this.refresh();
    if (this.#latest?.directory !== directory) this.#latest = { directory, files: this.#filesUnder(directory) };
    return this.#latest.files;
  }

  /** Whether a file, or a directory with its final slash, would be left out. It need not exist. */
  async ignores(entry: string): Promise<boolean> {
    let { ignores } = await this.#scanOf('');
    for (const directory of ancestorsOf(entry)) {
      if (isIgnored(`${directory}/`, ignores)) return true;
      ({ ignores } = await this.#scan(directory, ignores, this.#scans));
    }
    return !entry.endsWith('/') && isIgnored(entry, ignores);
  }

  /** All that a directory held at the last `refresh`, in the order of the names. */
  entries(directory: string): Soon<Entry[]> {
    return this.#listings.get(directory) ?? this.#load(directory, () => this.#list(directory));
  }

  #load(directory: string, list: () => Promise<Entry[]>): Promise<Entry[]> {
    const listing: Promise<Entry[]> = this.#limit(list).then(
      (entries) => {
        if (this.#listings.get(directory) === listing) this.#listings.set(directory, entries);
        return entries;
      },
      (error: unknown) => this.#passOver(directory, error, []),
    );
    this.#listings.set(directory, listing);
    return listing;
  }

  async refresh(): Promise<void> {
    const changes = await this.#journal.since(this.#cursor);
    this.#cursor = changes.cursor;
    if (changes.paths?.length === 0) return;
    this.#latest = undefined;
    const forget = (kept: Map<string, unknown>, paths: string[] | undefined) => {
      const touched = touchedBy({ ...changes, paths: paths?.includes('') ? undefined : paths });
      for (const directory of kept.keys()) if (touched(directory)) kept.delete(directory);
    };
    forget(this.#listings, changes.paths);
    const listed = changes.paths?.filter((path) => !SWAP_SUFFIX.test(path)) ?? [];
    for (const directory of new Set(listed.map(parentOf))) {
      const known = this.#listings.get(directory);
      this.#listings.delete(directory);
      if (!Array.isArray(known) || listed.length > MOST_AMENDED) continue;
      const paths = listed.filter((path) => parentOf(path) === directory);
      // A failure is met again by whoever asks for the listing.
      this.#load(directory, async () => (await this.#amended(known, paths)) ?? this.#list(directory)).catch(() => {});
    }
    const governed = changes.paths?.map((path) => (nameOf(path) === '.gitignore' ? parentOf(path) : path));
    forget(this.#scans, governed);
    for (const path of governed ?? []) this.#scans.delete(parentOf(path));
  }

  async #filesUnder(directory: string): Promise<string[]> {
    const ignored = directory !== '' && (await this.ignores(`${directory}/`));
    const above = directory && !ignored ? (await this.#scanOf(parentOf(directory))).ignores : [];
    return (await this.#collect(directory, above, ignored ? new Map() : this.#scans)).flat();
  }

  async #collect(directory: string, above: Ignores, scans: Map<string, Promise<Scan>>): Promise<string[][]> {
    const { files, directories, ignores } = await this.#scan(directory, above, scans);
    if (directories.length === 0) return [files];
    return [files].concat((await Promise.all(directories.map((below) => this.#collect(below, ignores, scans)))).flat());
  }

  async #scanOf(directory: string): Promise<Scan> {
    return this.#scan(directory, directory ? (await this.#scanOf(parentOf(directory))).ignores : [], this.#scans);
  }

  #scan(directory: string, above: Ignores, scans: Map<string, Promise<Scan>>): Promise<Scan> {
    let scan = scans.get(directory);
    if (!scan) {
      const nothing = { ignores: above, files: [], directories: [] };
      scan = this.#sortOut(directory, above).catch((error: unknown) => this.#passOver(directory, error, nothing));
      scans.set(directory, scan);
    }
    return scan;
  }

  /** A directory that cannot be read holds nothing for now, and is tried again the next time. */
  #passOver<Nothing>(directory: string, error: unknown, nothing: Nothing): Nothing {
    this.#listings.delete(directory);
    this.#scans.delete(directory);
    this.#latest = undefined;
    if (directory === '') throw error;
    return nothing;
  }

  /** A listing after files in it were written or added. Nothing for any other change, such as of a name's case. */
  async #amended(known: Entry[], paths: string[]): Promise<Entry[] | undefined> {
    let entries = known;
    for (const path of paths) {
      const found = await this.#disk.find(path).catch(() => undefined);
      if (found?.kind !== 'file' || found.path !== path) return undefined;
      const name = nameOf(path);
      if (entries.some((entry) => entry.name === name && entry.kind === 'file')) continue;
      if (entries.some((entry) => folded(entry.name) === folded(name))) return undefined;
      entries = [...entries, { name, kind: found.kind }].sort(byName);
    }
    return entries;
  }

  async #list(directory: string): Promise<Entry[]> {
    const found = await this.#disk.find(directory);
    if (found.kind !== 'directory') return [];
    const listed = await this.#disk.list(found.path, found.handle);
    return listed.filter(({ name }) => !SWAP_SUFFIX.test(name));
  }

  async #sortOut(directory: string, above: Ignores): Promise<Scan> {
    const listed = await this.entries(directory);
    const own = listed.some(({ name }) => name === '.gitignore') ? await this.#rulesIn(directory) : undefined;
    const ignores = own ? [{ directory, rules: own }, ...above] : above;
    const pathsOf = (wanted: Entry['kind'], end: string) =>
      listed
        .filter(({ kind }) => kind === wanted)
        .map(({ name }) => childOf(directory, name))
        .filter((path) => !isIgnored(path + end, ignores));
    return { ignores, files: pathsOf('file', ''), directories: pathsOf('directory', '/') };
  }

  async #rulesIn(directory: string): Promise<Ignore | undefined> {
    const found = await this.#disk.find(childOf(directory, '.gitignore'));
    if (found.kind !== 'file') return undefined;
    const text = decodeText(await bytesOf(found.path, found.file), 'cp949') ?? '';
    return ignore({ ignorecase: false, allowRelativePaths: true }).add(text.normalize());
  }
}
