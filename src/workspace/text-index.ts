import pLimit from 'p-limit';
import { LIMITS } from '../agent/limits.ts';
import type { FileText } from '../agent/ports/files.ts';
import { type Disk, PARALLEL_REQUESTS, stampOf } from './disk.ts';
import { bytesOf } from './file-bytes.ts';
import { type Journal, touchedBy } from './journal.ts';
import { searchableText } from './readable-text.ts';
import { mayHold, type Trigrams, trigramsOf } from './trigrams.ts';

interface Indexed {
  stamp: string;
  /** False once the file may have changed. */
  current: boolean;
  /** Unset for a file that has no text. */
  trigrams?: Trigrams;
  /** Unset also when there was no room for it. */
  text?: string;
}

/** Undefined for a file that has no text. Null for one that was not read this time. */
type Loaded = string | undefined | null;

/** A larger file waits for its turn, so that a folder of them is never in memory at once. */
const MOST_BYTES_AHEAD = 2 ** 20;
const MOST_TRIGRAM_BYTES = LIMITS.indexedCharacters / 2;

/** The text of the files that were searched, as far as `LIMITS.indexedCharacters` goes, and the trigrams of more. */
export class TextIndex {
  readonly #disk: Disk;
  readonly #journal: Journal;
  readonly #files = new Map<string, Indexed>();
  /** A search that catches up with the background indexing shares its reads. */
  readonly #underWay = new Map<string, Promise<Loaded>>();
  readonly #limit = pLimit(PARALLEL_REQUESTS);
  #characters = 0;
  #trigramBytes = 0;
  #cursor: number | undefined;
  #encoding = '';
  #doubts = 0;

  constructor(disk: Disk, journal: Journal) {
    this.#disk = disk;
    this.#journal = journal;
  }

  /** Told of each file that is opened for another reason, which may show a change before the journal does. */
  notice(path: string, file: File): void {
    const indexed = this.#files.get(path);
    if (indexed && indexed.stamp !== stampOf(file)) this.drop(path);
  }

  async *texts(paths: string[], literals: string[][], encoding: string): AsyncIterable<FileText> {
    await this.#doubtChanged(encoding);
    const tests = literals.map(mayHold);
    const fits = (trigrams: Trigrams) => tests.some((test) => test(trigrams));
    const candidates = paths.filter((path) => {
      const indexed = this.#files.get(path);
      return !indexed?.current || (indexed.trigrams && fits(indexed.trigrams));
    });
    const loading = new Map<string, Promise<Loaded>>();
    let ahead = 0;
    for (const [position, path] of candidates.entries()) {
      for (; ahead < candidates.length && ahead < position + 2 * PARALLEL_REQUESTS; ahead++) {
        const next = candidates[ahead] as string;
        if (this.#kept(next) === undefined) loading.set(next, this.#load(next, encoding, MOST_BYTES_AHEAD));
      }
      let text = this.#kept(path) ?? (loading.has(path) ? await loading.get(path) : null);
      if (text === null) text = await this.#load(path, encoding, Infinity);
      loading.delete(path);
      if (text !== undefined) yield { path, text: text ?? undefined };
    }
  }

  #kept(path: string): string | undefined {
    const indexed = this.#files.get(path);
    return indexed?.current ? indexed.text : undefined;
  }

  async #doubtChanged(encoding: string): Promise<void> {
    const changes = await this.#journal.since(this.#cursor);
    this.#cursor = changes.cursor;
    if (encoding !== this.#encoding) for (const path of this.#files.keys()) this.drop(path);
    this.#encoding = encoding;
    if (changes.paths?.length === 0) return;
    this.#doubts++;
    const touched = touchedBy(changes);
    for (const [path, indexed] of this.#files) {
      if (!touched(path)) continue;
      if (changes.paths) this.drop(path);
      else indexed.current = false;
    }
  }

  #load(path: string, encoding: string, mostBytes: number): Promise<Loaded> {
    const key = [this.#doubts, encoding, mostBytes, path].join(' ');
    let loading = this.#underWay.get(key);
    if (!loading) {
      loading = this.#limit(() => this.#index(path, encoding, mostBytes))
        .catch(() => null)
        .finally(() => this.#underWay.delete(key));
      this.#underWay.set(key, loading);
    }
    return loading;
  }

  async #index(path: string, encoding: string, mostBytes: number): Promise<Loaded> {
    const doubts = this.#doubts;
    const found = await this.#disk.find(path);
    if (found.kind !== 'file') {
      this.drop(path);
      return undefined;
    }
    const stamp = stampOf(found.file);
    const known = this.#files.get(path);
    if (known?.stamp === stamp && (known.text !== undefined || !known.trigrams)) {
      known.current = doubts === this.#doubts;
      return known.text;
    }
    if (found.file.size > mostBytes) return null;
    const text = await searchableText(path, found.file.size, () => bytesOf(path, found.file), encoding);
    if (encoding !== this.#encoding || this.#trigramBytes > MOST_TRIGRAM_BYTES) return text;
    this.drop(path);
    // A change that was heard of during the read may or may not be in it.
    const indexed: Indexed = { stamp, current: doubts === this.#doubts };
    this.#files.set(path, indexed);
    if (text === undefined) return undefined;
    indexed.trigrams = trigramsOf(text);
    this.#trigramBytes += indexed.trigrams.length;
    if (this.#characters + text.length <= LIMITS.indexedCharacters) {
      indexed.text = text;
      this.#characters += text.length;
    }
    return text;
  }

  drop(path: string): void {
    this.#characters -= this.#files.get(path)?.text?.length ?? 0;
    this.#trigramBytes -= this.#files.get(path)?.trigrams?.length ?? 0;
    this.#files.delete(path);
  }
}
