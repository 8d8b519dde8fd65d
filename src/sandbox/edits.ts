import { LIMITS } from '../agent/limits.ts';
import type { Bytes, Entry } from '../agent/ports/files.ts';
import { fileError } from './file-error.ts';
import { childOf, isRooted, nameOf, parentOf, ROOTS } from './file-names.ts';

/** A file's bytes, a new and empty directory, or nothing. Each hides all that stood at and under its path. */
export type Written = Bytes | 'directory' | null;
export type Edit = [path: string, written: Written];

/** Writes that stand in front of other files. */
export class Edits {
  readonly #written = new Map<string, Written>();
  /** For each directory, the children that are written or have something written under them. */
  readonly #children = new Map<string, Set<string>>();

  /** `undefined` when the files behind decide. */
  at(path: string): Written | undefined {
    const own = this.#written.get(path);
    if (own !== undefined || this.#written.size === 0) return own;
    for (let above = parentOf(path); above !== '/'; above = parentOf(above)) if (this.#written.has(above)) return null;
    return undefined;
  }

  /** Whether anything at, above or under the path is written. */
  touches(path: string): boolean {
    return this.#children.has(path) || this.at(path) !== undefined;
  }

  set(path: string, written: Written): void {
    if (!isRooted(path) || ROOTS.includes(path))
      throw fileError('EACCES', path, `only what is inside ${ROOTS.join(' and ')} can change`);
    if (written instanceof Uint8Array && written.length > LIMITS.fileBytes)
      throw fileError('EFBIG', path, `the limit is ${LIMITS.fileBytes} bytes`);
    this.#forgetUnder(path);
    this.#written.set(path, written);
    for (let child = path; child !== '/'; child = parentOf(child)) {
      const siblings = this.#children.get(parentOf(child));
      if (siblings) return void siblings.add(child);
      this.#children.set(parentOf(child), new Set([child]));
    }
  }

  /** A directory's entries, given those that stand behind. */
  list<Listing extends readonly Entry[]>(directory: string, behind: Listing): Listing | Entry[] {
    const children = this.#children.get(directory);
    if (!children) return behind;
    const entries = behind.filter(({ name }) => !this.#written.has(childOf(directory, name)));
    for (const path of children) {
      const written = this.#written.get(path);
      if (written) entries.push({ name: nameOf(path), kind: written === 'directory' ? written : 'file' });
    }
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Each directory comes before what it holds. */
  all(): Edit[] {
    return [...this.#written];
  }

  #forgetUnder(directory: string): void {
    for (const child of this.#children.get(directory) ?? []) {
      this.#forgetUnder(child);
      this.#written.delete(child);
    }
    this.#children.delete(directory);
  }
}
