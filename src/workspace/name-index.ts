import ignore, { type Ignore } from 'ignore';
import { ancestorsOf, childOf, nameOf, parentOf } from '../agent/paths.ts';
import { type Disk, SWAP_SUFFIX } from './disk.ts';
import { bytesOf } from './file-bytes.ts';
import { type Journal, touchedBy } from './journal.ts';
import { decodeText } from './text.ts';

/** The `.gitignore` files that govern a directory, nearest first. */
type Ignores = { directory: string; rules: Ignore }[];

interface Scan {
  ignores: Ignores;
  /** In the order of their names. A directory's path ends in a slash. */
  entries: string[];
}

/** Left out even where no `.gitignore` names them, unless a search starts inside them. */
const NEVER_INDEXED = new Set(['.git', 'node_modules']);

function isIgnored(entry: string, ignores: Ignores): boolean {
  if (NEVER_INDEXED.has(nameOf(entry.replace(/\/$/, ''))) || SWAP_SUFFIX.test(entry)) return true;
  for (const { directory, rules } of ignores) {
    const { ignored, unignored } = rules.test(entry.slice(directory ? directory.length + 1 : 0).normalize());
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The names of a folder's files, less what git would ignore. Only directories that changed are listed again. */
export class NameIndex {
  readonly #disk: Disk;
  readonly #journal: Journal;
  readonly #scans = new Map<string, Promise<Scan>>();
  #cursor: number | undefined;

  constructor(disk: Disk, journal: Journal) {
    this.#disk = disk;
    this.#journal = journal;
  }

  /** An ignored directory gives its files when it is asked for by name, as in ripgrep. */
  async files(directory: string): Promise<string[]> {
    await this.#forgetChanged();
    const ignored = directory !== '' && (await this.ignores(`${directory}/`));
    if (ignored) return this.#collect(directory, [], new Map());
    const above = directory ? (await this.#scanOf(parentOf(directory))).ignores : [];
    return this.#collect(directory, above, this.#scans);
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

  async #forgetChanged(): Promise<void> {
    const changes = await this.#journal.since(this.#cursor);
    this.#cursor = changes.cursor;
    if (changes.paths?.length === 0) return;
    const paths = changes.paths?.map((path) => (nameOf(path) === '.gitignore' ? parentOf(path) : path));
    const touched = touchedBy({ ...changes, paths: paths?.includes('') ? undefined : paths });
    for (const directory of this.#scans.keys()) if (touched(directory)) this.#scans.delete(directory);
    for (const path of paths ?? []) this.#scans.delete(parentOf(path));
  }

  async #collect(directory: string, above: Ignores, scans: Map<string, Promise<Scan>>): Promise<string[]> {
    const { entries, ignores } = await this.#scan(directory, above, scans);
    const below = entries.filter((entry) => entry.endsWith('/'));
    const nested = await Promise.all(below.map((entry) => this.#collect(entry.slice(0, -1), ignores, scans)));
    return entries.filter((entry) => !entry.endsWith('/')).concat(nested.flat());
  }

  async #scanOf(directory: string): Promise<Scan> {
    return this.#scan(directory, directory ? (await this.#scanOf(parentOf(directory))).ignores : [], this.#scans);
  }

  #scan(directory: string, above: Ignores, scans: Map<string, Promise<Scan>>): Promise<Scan> {
    let scan = scans.get(directory);
    if (!scan) {
      // A directory that cannot be read holds nothing for now, and is tried again the next time.
      scan = this.#read(directory, above).catch((error: unknown) => {
        scans.delete(directory);
        if (directory === '') throw error;
        return { ignores: above, entries: [] };
      });
      scans.set(directory, scan);
    }
    return scan;
  }

  async #read(directory: string, above: Ignores): Promise<Scan> {
    const found = await this.#disk.find(directory);
    if (found.kind !== 'directory') return { ignores: above, entries: [] };
    const listed = await this.#disk.list(found.path, found.handle);
    const own = listed.some(({ name }) => name === '.gitignore') ? await this.#rulesIn(directory) : undefined;
    const ignores = own ? [{ directory, rules: own }, ...above] : above;
    const entries = listed.map(({ name, kind }) => childOf(directory, name) + (kind === 'directory' ? '/' : ''));
    return { ignores, entries: entries.filter((entry) => !isIgnored(entry, ignores)).sort() };
  }

  async #rulesIn(directory: string): Promise<Ignore | undefined> {
    const found = await this.#disk.find(childOf(directory, '.gitignore'));
    if (found.kind !== 'file') return undefined;
    const text = decodeText(await bytesOf(found.path, found.file), 'cp949') ?? '';
    return ignore({ ignorecase: false, allowRelativePaths: true }).add(text.normalize());
  }
}
