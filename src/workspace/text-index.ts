import pLimit from 'p-limit';
import { ancestorsOf, parentOf } from '../agent/paths.ts';
import type { Bytes, FileText, TextForm } from '../agent/ports/files.ts';
import { type Disk, stampOf } from './disk.ts';
import type { IndexRoom } from './index-room.ts';
import { joinedReads } from './joined-reads.ts';
import { type Journal, touchedBy } from './journal.ts';
import { isLossy, searchableText, storedText } from './readable-text.ts';
import { bytesIn, sieveFor, type Trigrams, trigramsOf } from './trigrams.ts';

interface Kept {
  /** Unset for a file that has no text. */
  trigrams?: Trigrams;
  /** Unset also when there was no room for it. */
  text?: string;
  /** Whether each `\n` of `text` stands for `\r\n`. */
  crlf?: boolean;
  /** Whether the text is not the file's own, and so is never given. */
  lossy?: boolean;
}

/** Most files read the same in both forms, and are kept once. */
interface Indexed extends Partial<Record<TextForm, Kept>> {
  stamp: string;
  /** False once the file may have changed. */
  current: boolean;
  textBytes: number;
  filterBytes: number;
}

/** Undefined for a file that has no text. Null for one that was not read this time. */
type Loaded = string | undefined | null;

const FILES_AHEAD = 128;
/** A larger file waits for its turn, so that a folder of them is never in memory at once. */
const MOST_BYTES_AHEAD = 2 ** 18;
/** More would be little faster, and would keep every other request to the disk waiting. */
const PARALLEL_OPENS = 12;
/** About what the engine spends on a file's entry. */
const ENTRY_BYTES = 300;
/** The allocator rounds each text's size up, by about this much. */
const TEXT_SLACK = 1.15;

const withReturns = (text: string) => text.replaceAll('\n', '\r\n');
const textOf = (kept?: Kept) => (kept?.crlf && kept.text ? withReturns(kept.text) : kept?.text);
const needsReading = (kept?: Kept) => !kept || (kept.trigrams !== undefined && kept.text === undefined && !kept.lossy);

/** The text of the files that were searched, and the trigrams of more, each as far as its limit goes. */
export class TextIndex {
  readonly #disk: Disk;
  readonly #journal: Journal;
  readonly #files = new Map<string, Indexed>();
  /** Those that ever held an indexed file. A change to any other path concerns one file at most. */
  readonly #directories = new Set<string>();
  /** A search that catches up with the background indexing shares its reads. */
  readonly #underWay = new Map<string, Promise<Loaded>>();
  readonly #limit = pLimit(PARALLEL_OPENS);
  readonly #read = joinedReads();
  readonly #room: IndexRoom;
  #cursor: number | undefined;
  #encoding = '';
  #doubts = 0;

  constructor(disk: Disk, journal: Journal, room: IndexRoom) {
    this.#room = room;
    this.#disk = disk;
    this.#journal = journal;
  }

  /** Told of each file that is opened for another reason, which may show a change before the journal does. */
  notice(path: string, file: File): void {
    const indexed = this.#files.get(path);
    if (indexed && indexed.stamp !== stampOf(file)) this.drop(path);
  }

  async *texts(paths: string[], literals: string[][], encoding: string, form: TextForm): AsyncIterable<FileText> {
    this.#room.use(this);
    await this.#doubtChanged(encoding);
    const { mayHold, spansIn } = sieveFor(literals);
    const keptOf = (path: string) => {
      const indexed = this.#files.get(path);
      return indexed?.current ? indexed[form] : undefined;
    };
    const candidates = paths.filter((path) => {
      const kept = keptOf(path);
      return !kept || (kept.trigrams && mayHold(kept.trigrams));
    });
    const loading = new Map<string, Promise<Loaded>>();
    let ahead = 0;
    for (const [position, path] of candidates.entries()) {
      for (; ahead < candidates.length && ahead < position + FILES_AHEAD; ahead++) {
        const next = candidates[ahead] as string;
        if (needsReading(keptOf(next))) loading.set(next, this.#load(next, encoding, form, MOST_BYTES_AHEAD));
      }
      let text = textOf(keptOf(path)) ?? (loading.has(path) ? await loading.get(path) : null);
      if (text === null && !keptOf(path)?.lossy) text = await this.#load(path, encoding, form, Infinity);
      loading.delete(path);
      if (text === undefined) continue;
      const kept = keptOf(path);
      const spans = kept?.trigrams && (kept.text === text || kept.lossy) ? spansIn(kept.trigrams) : undefined;
      yield { path, text: text ?? undefined, spans };
    }
  }

  drop(path: string): void {
    this.#room.take('text', -(this.#files.get(path)?.textBytes ?? 0));
    this.#room.take('filter', -(this.#files.get(path)?.filterBytes ?? 0));
    this.#files.delete(path);
  }

  clear(): void {
    for (const path of this.#files.keys()) this.drop(path);
  }

  async #doubtChanged(encoding: string): Promise<void> {
    const changes = await this.#journal.since(this.#cursor);
    this.#cursor = changes.cursor;
    if (encoding !== this.#encoding) this.clear();
    this.#encoding = encoding;
    if (changes.paths?.length === 0) return;
    this.#doubts++;
    if (!changes.paths) for (const indexed of this.#files.values()) indexed.current = false;
    else if (changes.paths.some((path) => this.#directories.has(path)))
      for (const path of [...this.#files.keys()].filter(touchedBy(changes))) this.drop(path);
    else for (const path of changes.paths) this.drop(path);
  }

  #load(path: string, encoding: string, form: TextForm, mostBytes: number): Promise<Loaded> {
    const key = [this.#doubts, encoding, form, mostBytes, path].join(' ');
    let loading = this.#underWay.get(key);
    if (!loading) {
      loading = this.#index(path, encoding, form, mostBytes)
        .catch(() => null)
        .finally(() => this.#underWay.delete(key));
      this.#underWay.set(key, loading);
    }
    return loading;
  }

  async #index(path: string, encoding: string, form: TextForm, mostBytes: number): Promise<Loaded> {
    const doubts = this.#doubts;
    const found = await this.#limit(() => this.#disk.find(path));
    if (found.kind !== 'file') {
      this.drop(path);
      return undefined;
    }
    const { file } = found;
    this.notice(path, file);
    const known = this.#files.get(path);
    if (known && !needsReading(known[form])) {
      known.current = doubts === this.#doubts;
      return known[form]?.lossy ? null : textOf(known[form]);
    }
    if (file.size > mostBytes) return null;
    let bytes: Bytes | undefined;
    const read = async () => (bytes = await this.#read(path, file));
    const text = await searchableText(path, file.size, read, encoding, form);
    const lossy = form === 'stored' && text !== undefined && bytes !== undefined && isLossy(text, bytes);
    if (encoding === this.#encoding && this.#room.fits(this, 'filter', ENTRY_BYTES)) {
      const indexed = this.#entryFor(path, file);
      // A change that was heard of during the read may or may not be in it.
      indexed.current = doubts === this.#doubts;
      if (!indexed[form]) this.#keep(indexed, form, { text, lossy }, bytes);
    }
    return lossy ? null : text;
  }

  #entryFor(path: string, file: File): Indexed {
    this.notice(path, file);
    let indexed = this.#files.get(path);
    if (indexed) return indexed;
    indexed = { stamp: stampOf(file), current: false, textBytes: 0, filterBytes: ENTRY_BYTES };
    this.#room.take('filter', ENTRY_BYTES);
    this.#room.use(this);
    this.#files.set(path, indexed);
    if (!this.#directories.has(parentOf(path))) for (const above of ancestorsOf(path)) this.#directories.add(above);
    return indexed;
  }

  #keep(indexed: Indexed, form: TextForm, { text, lossy }: Kept, bytes: Bytes | undefined): void {
    const kept: Kept = { trigrams: undefined, text: undefined, lossy };
    indexed[form] = kept;
    if (text === undefined || !bytes) return;
    kept.trigrams = trigramsOf(text);
    indexed.filterBytes += bytesIn(kept.trigrams);
    this.#room.take('filter', bytesIn(kept.trigrams));
    // The engine holds ASCII in one byte a character, and may hold any other text in two.
    const size = Math.round(TEXT_SLACK * text.length * (/[^\0-\x7f]/.test(text) ? 2 : 1));
    if (!kept.lossy && this.#room.fits(this, 'text', size)) {
      kept.text = text;
      indexed.textBytes += size;
      this.#room.take('text', size);
    }
    if (indexed.stored || isLossy(text, bytes)) return;
    const stored = storedText(bytes);
    if (stored === text) indexed.stored = kept;
    else if (stored === withReturns(text)) indexed.stored = { ...kept, crlf: true };
  }
}
