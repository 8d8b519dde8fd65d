import { Failure } from '../agent/failure.ts';
import { hashOf } from '../agent/hash.ts';
import type { Change, Content } from '../agent/log/records.ts';
import { ancestorsOf, childOf, isScratch, isWithin, SCRATCH, shortPath } from '../agent/paths.ts';
import type { Bytes, Entry, FileText, Layer, LayerOptions, Stat, TextForm } from '../agent/ports/files.ts';
import { sideBySide } from '../agent/side-by-side.ts';
import { type Soon, whenKnown } from '../agent/soon.ts';
import { type Disk, SWAP_SUFFIX, stampOf } from './disk.ts';
import { checkSize, diskFailure } from './file-bytes.ts';
import { Front, type Held, kindOf } from './front.ts';
import { joinedReads } from './joined-reads.ts';
import type { Journal } from './journal.ts';
import type { NameIndex } from './name-index.ts';
import { isLossy, searchableText } from './readable-text.ts';
import type { TextIndex } from './text-index.ts';

/** What all layers of a folder share. */
export interface Shared {
  id: string;
  disk: Disk;
  journal: Journal;
  names: NameIndex;
  texts: TextIndex;
  /** How often we have written each path. */
  writes: Map<string, number>;
  /** By `rulesKey`, whether each path may be read, since judging all again would take longer than a search. */
  open: Map<string, Map<string, boolean>>;
}

/** What the layer sees at a path, which is spelled as it is stored. */
interface Place {
  path: string;
  kind: Entry['kind'] | undefined;
  held?: Held;
  file?: File;
}

const KEPT_RULE_SETS = 8;
const KEPT_READ_BYTES = 32 * 2 ** 20;

const ROOT: Entry[] = [
  { name: 'tmp', kind: 'directory' },
  { name: 'workspace', kind: 'directory' },
];

export class FolderLayer implements Layer {
  readonly cacheKey: string;
  readonly #shared: Shared;
  readonly #options: LayerOptions;
  readonly #front: Front;
  readonly #open: Map<string, boolean>;
  /** What each written path held before its first write. */
  readonly #before = new Map<string, Held>();
  /** The version of each file when it was first read, so that no write builds on one that has since gone. */
  readonly #stamps = new Map<string, string>();
  /** Copies of the first files that were read, since a write would read each again for its old content. */
  readonly #firstReads = new Map<string, Bytes>();
  #firstReadBytes = 0;
  readonly #found = new WeakMap<Stat, Place>();
  readonly #read = joinedReads();
  readonly #openedAt = Date.now();

  constructor(shared: Shared, options: LayerOptions) {
    this.cacheKey = `${shared.id} ${options.rulesKey}`;
    this.#shared = shared;
    this.#options = options;
    this.#front = new Front(options.overlay);
    if (shared.open.size > KEPT_RULE_SETS) shared.open.clear();
    this.#open = shared.open.get(options.rulesKey) ?? new Map();
    shared.open.set(options.rulesKey, this.#open);
  }

  async stat(spelled: string): Promise<Stat | undefined> {
    const place = await this.#locate(spelled);
    const { path, kind, held, file } = place;
    if (!kind) return undefined;
    if (file) {
      // Two of our own writes can fall within one tick of the disk's clock.
      const stamp = `${stampOf(file)}#${this.#shared.writes.get(path) ?? 0}`;
      const stat = { path, kind, size: file.size, modified: file.lastModified, stamp };
      this.#found.set(stat, place);
      return stat;
    }
    if (kind === 'directory' || !held) return { path, kind, size: 0, modified: this.#openedAt };
    const bytes = await this.#bytes(held);
    const stamp = typeof held === 'string' ? held : await hashOf(bytes);
    return { path, kind, size: bytes.length, modified: this.#openedAt, stamp };
  }

  async list(directory: string): Promise<Entry[]> {
    const place = await this.#directory(directory);
    if (place.path === '/') return ROOT;
    return (await this.#entries(place.path)).filter(({ name }) => !SWAP_SUFFIX.test(name));
  }

  async read(path: string, justFound?: Stat): Promise<Bytes> {
    this.#refuseDenied(shortPath(path));
    const place = (justFound && this.#found.get(justFound)) ?? (await this.#locate(path));
    if (!place.kind) throw new Failure('not-found', `${place.path} does not exist.`);
    if (place.kind === 'directory') throw new Failure('bad-arguments', `${place.path || '.'} is a directory.`);
    this.#guard(place.path);
    if (!place.file) return (await this.#bytes(place.held as string | Bytes)).slice();
    const isFirst = !this.#stamps.has(place.path);
    if (isFirst) this.#stamps.set(place.path, stampOf(place.file));
    const bytes = await this.#read(place.path, place.file);
    if (isFirst && this.#firstReadBytes + bytes.length <= KEPT_READ_BYTES) {
      this.#firstReads.set(place.path, bytes.slice());
      this.#firstReadBytes += bytes.length;
    }
    return bytes;
  }

  async walk(directory: string): Promise<string[]> {
    const { path } = await this.#directory(directory);
    const { names } = this.#shared;
    const onDisk = isScratch(path) ? [] : await names.files(path);
    const files = onDisk.filter((file) => this.#front.get(file) === undefined && this.#isOpen(file));
    const unfiltered = isScratch(path) || (path !== '' && (await names.ignores(`${path}/`)));
    for (const file of this.#front.paths()) {
      const inside = path === '' ? !isScratch(file) : isWithin(file, path);
      if (!inside || kindOf(this.#front.get(file) ?? null) !== 'file') continue;
      if (this.#isOpen(file) && (unfiltered || !(await names.ignores(file)))) files.push(file);
    }
    return files;
  }

  async lister(): Promise<(directory: string) => Soon<readonly Entry[]>> {
    const { names } = this.#shared;
    await names.refresh();
    return (directory) =>
      whenKnown(isScratch(directory) ? [] : names.entries(directory), (behind) => this.#front.over(directory, behind));
  }

  async *texts(paths: string[], literals: string[][], form: TextForm = 'readable'): AsyncIterable<FileText> {
    const { legacyEncoding } = this.#options;
    const open = paths.filter((path) => this.#isOpen(path));
    const onDisk = open.filter((path) => !isScratch(path) && this.#front.get(path) === undefined);
    yield* this.#shared.texts.texts(onDisk, literals, legacyEncoding, form);
    for (const path of onDisk.length < open.length ? open : []) {
      const held = this.#front.get(path);
      if (!held || held === 'directory') continue;
      const bytes = await this.#bytes(held);
      const text = await searchableText(path, bytes.length, async () => bytes, legacyEncoding, form).catch(() => null);
      if (text !== undefined)
        yield { path, text: text === null || (form === 'stored' && isLossy(text, bytes)) ? undefined : text };
    }
  }

  isGuarded(path: string): boolean {
    return !this.#isOpen(shortPath(path));
  }

  packagesRevision(): number {
    return this.#shared.journal.packagesRevision();
  }

  async write(path: string, bytes: Bytes): Promise<void> {
    checkSize(path, bytes.length);
    const place = await this.#writable(path);
    this.#refuseDenied(place.path);
    if (place.kind === 'directory') throw new Failure('bad-arguments', `${place.path || '.'} is a directory.`);
    if (!place.kind) await this.#makeAll(ancestorsOf(place.path));
    this.#set(place.path, await this.#beforeOf(place), bytes);
  }

  async makeDirectory(path: string): Promise<void> {
    const place = await this.#writable(path);
    await this.#makeAll([...ancestorsOf(place.path), place.path]);
  }

  async remove(path: string): Promise<void> {
    const place = await this.#writable(path);
    if (!place.kind) throw new Failure('not-found', `${place.path} does not exist.`);
    if (place.path === '' || place.path === SCRATCH) throw new Failure('denied', `${path} itself cannot be removed.`);
    const places = await this.#subtree(place);
    // All are judged and read first, so that a refusal leaves the layer as it was.
    const befores = await sideBySide(places, (each) => this.#beforeOf(each));
    for (const [index, each] of places.entries()) this.#set(each.path, befores[index] ?? null, null);
  }

  async changes(): Promise<Change[]> {
    const store = async (held: Held = null): Promise<Content> =>
      held === null || typeof held === 'string' ? held : this.#options.blobs.put(held);
    const changes = await sideBySide([...this.#before.keys()].sort(), async (path) => {
      const [before, after] = await Promise.all([store(this.#before.get(path)), store(this.#front.get(path))]);
      return { path, before, after };
    });
    return changes.filter(({ before, after }) => before !== after);
  }

  async #locate(spelled: string): Promise<Place> {
    const short = shortPath(spelled);
    if (short === '/' || short === SCRATCH) return { path: short, kind: 'directory' };
    const inFront = (path: string): Place | undefined => {
      const held = this.#front.get(path);
      return held === undefined ? undefined : { path, kind: kindOf(held), held };
    };
    if (isScratch(short))
      return inFront(this.#front.spell(short)) ?? { path: this.#front.spell(short), kind: undefined };
    const exact = inFront(short);
    if (exact?.kind) return exact;
    const found = await this.#shared.disk.find(short).catch((error: unknown) => {
      throw diskFailure('read', short, error);
    });
    if (found.kind === 'file') this.#shared.texts.notice(found.path, found.file);
    const place = inFront(found.path) ?? found;
    if (place.kind) return place;
    const path = this.#front.spell(found.path);
    return inFront(path) ?? { path, kind: undefined };
  }

  async #directory(path: string): Promise<Place> {
    const place = await this.#locate(path);
    if (place.kind !== 'directory') throw new Failure('not-found', `${place.path} is not a directory.`);
    return place;
  }

  async #entries(directory: string): Promise<Entry[]> {
    const { disk } = this.#shared;
    const found = isScratch(directory) ? undefined : await disk.find(directory);
    const onDisk = found?.kind === 'directory' ? await disk.list(found.path, found.handle) : [];
    return this.#front.over(directory, onDisk);
  }

  async #subtree(place: Place): Promise<Place[]> {
    if (place.kind !== 'directory') return [place];
    const below = (await this.#entries(place.path)).map(async ({ name }) =>
      this.#subtree(await this.#locate(childOf(place.path, name))),
    );
    return [place, ...(await Promise.all(below)).flat()];
  }

  async #writable(path: string): Promise<Place> {
    const short = shortPath(path);
    if (isScratch(short) && !isWithin(short, SCRATCH))
      throw new Failure('denied', `${short} is outside the folder. Only /workspace and /tmp can be written.`);
    return this.#locate(short);
  }

  async #makeAll(directories: string[]): Promise<void> {
    for (const directory of directories) {
      const place = await this.#locate(directory);
      if (place.kind === 'file') throw new Failure('bad-arguments', `${place.path} is a file, not a directory.`);
      if (!place.kind) this.#set(place.path, await this.#beforeOf(place), 'directory');
    }
  }

  #set(path: string, before: Held, after: Held): void {
    if (!this.#before.has(path)) this.#before.set(path, before);
    this.#front.set(path, after);
  }

  /** The old content goes into the change set, for all to see, so this is a read like any other. */
  async #beforeOf({ path, kind, held, file }: Place): Promise<Held> {
    if (this.#before.has(path)) return this.#before.get(path) ?? null;
    if (kind === 'file') this.#guard(path);
    const stamp = this.#stamps.get(path);
    if (stamp && stamp !== (file && stampOf(file)))
      throw new Failure('stale-file', `${path} was changed by someone else while it was in use. Read it again.`);
    if (file) return this.#firstReads.get(path) ?? this.#read(path, file);
    return held ?? (kind === 'directory' ? kind : null);
  }

  #bytes(held: string | Bytes): Promise<Bytes> | Bytes {
    return typeof held === 'string' ? this.#options.blobs.get(held) : held;
  }

  #refuseDenied(path: string): void {
    if (this.#options.readRule(path.normalize()) === 'deny') this.#guard(path);
  }

  #guard(path: string): void {
    const rule = this.#options.readRule(path.normalize());
    if (rule !== 'allow') this.#options.onGuardedRead(path.normalize());
    if (rule === 'deny') throw new Failure('denied', `A rule forbids reading or changing ${path}.`);
  }

  #isOpen(path: string): boolean {
    let open = this.#open.get(path);
    if (open === undefined) {
      open = this.#options.readRule(path.normalize()) === 'allow';
      this.#open.set(path, open);
    }
    return open;
  }
}
