import type { Change, Content, Hash } from '../log/records.ts';
import type { Soon } from '../soon.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Content by hash. What is put becomes durable with the log's next commit. */
export interface Blobs {
  put(bytes: Bytes): Promise<Hash>;
  /** Rejects if nothing is stored under the hash. */
  get(hash: Hash): Promise<Bytes>;
}

export interface Entry {
  name: string;
  kind: 'file' | 'directory';
}

export interface FileText {
  path: string;
  text?: string;
  /** Where known: whole lines, outside which no line holds a list of the literals that were asked for. */
  spans?: [from: number, to: number][];
}

/** `readable` is what people see, with `\n` for each line end. `stored` is a file's very bytes, where they are UTF-8. */
export type TextForm = 'readable' | 'stored';

export interface Stat {
  /** The short path, spelled as it is stored. */
  path: string;
  kind: 'file' | 'directory';
  size: number;
  modified: number;
  /** For a file. Equal stamps at one path mean equal bytes. */
  stamp?: string;
}

/**
 * The one road to files for every tool, script and mention: the folder, seen through the read rules, under writes
 * that stay in memory. Paths are absolute or relative to `/workspace`, in composed or decomposed Unicode.
 * Methods throw a `Failure`: `not-found`, or `denied` for an unreadable file or a write outside `/workspace` and `/tmp`.
 */
export interface Layer {
  /** Equal for layers over one open folder under the same read rules. */
  readonly cacheKey: string;
  /** Whether a rule stands in the way of reading it. Asking is not a read. */
  isGuarded(path: string): boolean;
  /** Rises when anything under a `node_modules` may have changed. */
  packagesRevision(): number;
  stat(path: string): Promise<Stat | undefined>;
  list(directory: string): Promise<Entry[]>;
  /** What is on disk now, unless the layer or its overlay holds the path. `justFound`, from `stat`, saves a second look. */
  read(path: string, justFound?: Stat): Promise<Bytes>;
  /** Short paths of the files under `directory`, from the index, less what `.gitignore` or a read rule names. */
  walk(directory: string): Promise<string[]>;
  /** Gives a `list` for one walk, which answers from the index. It takes short paths, spelled as they are stored. */
  lister(): Promise<(directory: string) => Soon<readonly Entry[]>>;
  /**
   * The text of each of `paths` (from `walk` or `lister`), from the index; none for one that is too large or does not open.
   * Binary files have no readable text, and are left out.
   * So may be a file in which no list of `literals` occurs whole, in any case.
   */
  texts(paths: string[], literals: string[][], form?: TextForm): AsyncIterable<FileText>;
  /** Makes missing parents. */
  write(path: string, bytes: Bytes): Promise<void>;
  makeDirectory(path: string): Promise<void>;
  /** A directory goes with all that it holds. */
  remove(path: string): Promise<void>;
  /** The net effect of the writes, with each content before and after put in `blobs`. */
  changes(): Promise<Change[]>;
}

export interface LayerOptions {
  blobs: Blobs;
  /** Contents, by short path, that stand in front of the folder: all of `/tmp`, or files as they once were. */
  overlay: ReadonlyMap<string, Content>;
  /** The read rules. An `ask` file is handed out only when named, never to a search, an index or a cache. */
  readRule(shortPath: string): 'allow' | 'ask' | 'deny';
  /** Equal keys mean equal read rules, so that what was cached under them may be used again. */
  rulesKey: string;
  /** Told of each read of a file whose rule is not `allow`. */
  onGuardedRead(shortPath: string): void;
  legacyEncoding: string;
}

/** `paths` are short paths, each with all that is under it. Without them, anything may have changed. */
export interface FolderChanges {
  cursor: number;
  paths?: string[];
}

export interface Folder {
  readonly name: string;
  /** What was written since an earlier answer's `cursor`, by us or by another program. Touches no file. */
  changedSince(cursor?: number): Promise<FolderChanges>;
  openLayer(options: LayerOptions): Layer;
  /**
   * Writes all of the changes or none. Throws a `Failure` (`stale-file`) when a path holds neither its `before` nor
   * its `after`. When `recovering`, it finishes an apply that a kill cut short, and clears what that left.
   */
  apply(changes: Change[], blobs: Blobs, options: { recovering: boolean }): Promise<void>;
}
