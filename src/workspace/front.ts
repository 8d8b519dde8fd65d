import type { Content } from '../agent/log/records.ts';
import { ancestorsOf, childOf, isScratch, nameOf, parentOf } from '../agent/paths.ts';
import type { Bytes, Entry } from '../agent/ports/files.ts';
import { byName } from './disk.ts';

/** What stands in front of the folder at a path: stored content, or bytes that were just written. */
export type Held = Content | Bytes;

export const kindOf = (held: Held) => (held === null ? undefined : held === 'directory' ? held : 'file');

/** The paths at which a layer differs from the folder. */
export class Front {
  readonly #held = new Map<string, Held>();
  readonly #names = new Map<string, Set<string>>();
  readonly #spellings = new Map<string, string>();
  /** Most layers hold only `/tmp`, and a search asks about every file. */
  #inFolder = false;

  constructor(overlay: ReadonlyMap<string, Content>) {
    for (const [path, content] of overlay) {
      this.set(path, content);
      if (content === null) continue;
      for (const directory of ancestorsOf(path)) if (!overlay.has(directory)) this.set(directory, 'directory');
    }
  }

  /** Undefined where the folder shows through. */
  get(path: string): Held | undefined {
    if (!this.#inFolder && !isScratch(path)) return undefined;
    const cutOff = ancestorsOf(path).some((above) => this.#held.has(above) && this.#held.get(above) !== 'directory');
    return cutOff ? null : this.#held.get(path);
  }

  set(path: string, held: Held): void {
    this.#held.set(path, held);
    this.#inFolder ||= !isScratch(path);
    this.#names.set(parentOf(path), (this.#names.get(parentOf(path)) ?? new Set()).add(nameOf(path)));
    this.#spellings.set(path.normalize(), path);
  }

  paths(): string[] {
    return [...this.#held.keys()];
  }

  /** A directory's entries, given those of the folder behind. Both are in the order of their names. */
  over(directory: string, behind: Entry[]): Entry[] {
    const names = this.#names.get(directory);
    if (!names) return behind;
    const entries = behind.filter(({ name }) => !names.has(name));
    for (const name of names) {
      const kind = kindOf(this.get(childOf(directory, name)) ?? null);
      if (kind) entries.push({ name, kind });
    }
    return entries.sort(byName);
  }

  /** The path, with its longest part that is held here in another Unicode form spelled as it is held. */
  spell(path: string): string {
    for (const part of [path, ...ancestorsOf(path).reverse()]) {
      const spelled = this.#held.has(part) ? part : this.#spellings.get(part.normalize());
      if (spelled && this.#held.get(spelled) !== null) return spelled + path.slice(part.length);
    }
    return path;
  }
}
