import { ancestorsOf } from '../agent/paths.ts';
import type { FolderChanges } from '../agent/ports/files.ts';

interface ChangeRecord {
  type: 'appeared' | 'disappeared' | 'modified' | 'moved' | 'unknown' | 'errored';
  relativePathComponents: string[];
  relativePathMovedFrom?: string[] | null;
}

declare const FileSystemObserver:
  | (new (
      callback: (records: ChangeRecord[]) => void,
    ) => { observe(handle: FileSystemHandle, options: { recursive: boolean }): Promise<void>; disconnect(): void })
  | undefined;

/** Past this many, checking everything is cheaper than remembering each. */
const MOST_PATHS = 50_000;
/** A newly started Chromium can take a minute to begin observing. Until it does, the folder counts as unwatched. */
const START_WAIT_MS = 200;

/** The paths that were written lately, by us or by anyone. Every cache of the folder is refreshed from it. */
export class Journal {
  #paths: string[] = [];
  /** The cursor of `#paths[0]`. */
  #start = 0;
  #watching = false;
  #packagesRevision = 0;
  readonly #started: Promise<void> | undefined;
  readonly #onChange: () => void;
  /** Resolves once changes are heard, or it is known that they never will be. */
  readonly settled: Promise<void>;
  readonly close: () => void;

  constructor(root: FileSystemDirectoryHandle, onChange: () => void) {
    this.#onChange = onChange;
    const observer =
      typeof FileSystemObserver === 'undefined' ? undefined : new FileSystemObserver((records) => this.#hear(records));
    const observing = observer?.observe(root, { recursive: true }).then(
      () => {
        this.#watching = true;
        // A cursor from before this moment says nothing of what has changed.
        this.#forget();
        this.#onChange();
      },
      () => {},
    );
    this.settled = Promise.resolve(observing);
    this.#started = observing && Promise.race([observing, new Promise<void>((go) => setTimeout(go, START_WAIT_MS))]);
    this.close = () => {
      observer?.disconnect();
      this.#watching = false;
    };
  }

  packagesRevision(): number {
    return this.#watching ? this.#packagesRevision : ++this.#packagesRevision;
  }

  record(path: string): void {
    if (path === '' || path.includes('node_modules')) this.#packagesRevision++;
    if (path === '' || this.#paths.length >= MOST_PATHS) this.#forget();
    else this.#paths.push(path);
    this.#onChange();
  }

  async since(cursor = -1): Promise<FolderChanges> {
    await this.#started;
    const complete = this.#watching && cursor >= this.#start;
    const now = this.#start + this.#paths.length;
    return complete ? { cursor: now, paths: [...new Set(this.#paths.slice(cursor - this.#start))] } : { cursor: now };
  }

  #forget(): void {
    this.#start += this.#paths.length + 1;
    this.#paths = [];
  }

  #hear(records: ChangeRecord[]): void {
    for (const { type, relativePathComponents, relativePathMovedFrom } of records) {
      if (type === 'errored') this.close();
      this.record(type === 'unknown' || type === 'errored' ? '' : relativePathComponents.join('/'));
      if (relativePathMovedFrom) this.record(relativePathMovedFrom.join('/'));
    }
  }
}

/** A test of whether a path is, or lies under, one of those that changed. */
export function touchedBy({ paths }: FolderChanges): (path: string) => boolean {
  if (!paths) return () => true;
  const changed = new Set(paths);
  const prefixes = paths.map((path) => `${path}/`);
  // The usual case, one edit, is tested against every directory of the folder.
  if (paths.length <= 8) return (path) => changed.has(path) || prefixes.some((prefix) => path.startsWith(prefix));
  return (path) => changed.has(path) || ancestorsOf(path).some((directory) => changed.has(directory));
}
