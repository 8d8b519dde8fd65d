import pLimit from 'p-limit';
import { messageOf } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Entry } from '../../agent/ports/files.ts';
import type { Draft } from '../draft.ts';
import { codeOf } from '../file-error.ts';
import { canonical, childOf, nameOf, packagesRootOf, parentOf, ROOTS } from '../file-names.ts';
import type { Finding, Miss, ProgramJob } from '../protocol.ts';
import { kindIn } from './listing.ts';

const AT_ONCE = 32;
const COMMANDS_REMEMBERED = 32;
/** The most paths that are checked on the strength of another command of the same program. */
const BORROWED_PATHS = 64;
/** How many neighbours come with the first miss. Each further miss doubles it, so that restarts stay few. */
const FIRST_NEIGHBOURS = 16;
const MOST_NEIGHBOURS = 4096;
const NEIGHBOUR_BYTES = 256 * 1024;
/** Package managers rewrite one of these at each install, which shows even where no observer runs. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity'];

/** `guess` is for what may be needed, `load` for what will be, and `named` for what a program tried to read. */
type Wish = 'guess' | 'load' | 'named';

/** What a worker has been told, and may rely on. */
class Told {
  readonly listings = new Map<string, Promise<Entry[] | undefined>>();
  /** True once the bytes went too. */
  readonly files = new Map<string, boolean>();
}

/**
 * The host's side of one worker's mirror. A run sees only what was checked against the layer during that run, but
 * for `node_modules`, which stands until something in it changes. Bytes cross once for each stamp.
 */
export class Feeder {
  readonly stamps = new Map<string, string>();
  readonly packageRoots = new Map<string, string>();
  readonly touchedBy = new Map<string, string[]>();
  packages = new Told();
  /** Unset when what the worker knows of packages came from a draft. */
  revision: number | undefined;
  bytesSent = 0;

  async begin(job: ProgramJob, draft: Draft, revision: number): Promise<Feed> {
    const roots = [...this.packageRoots];
    const same = await Promise.all(
      roots.map(async ([root, was]) => !draft.touches(root) && was === (await installOf(root, draft))),
    );
    const keepPackages = revision === this.revision && same.every(Boolean);
    if (!keepPackages) {
      this.packages = new Told();
      this.packageRoots.clear();
    }
    this.revision = revision;
    const feed = new Feed(this, job, draft);
    feed.start = { keepPackages, findings: await feed.guess() };
    return feed;
  }
}

async function installOf(root: string, draft: Draft): Promise<string> {
  const stats = await Promise.all(
    INSTALL_RECORDS.map((name) => draft.stat(childOf(root, name)).catch(() => undefined)),
  );
  return stats.map((stat) => stat?.stamp).join();
}

/** The feeder during one run. */
class Feed {
  start = { keepPackages: false, findings: [] as Finding[] };
  readonly #feeder: Feeder;
  readonly #job: ProgramJob;
  readonly #draft: Draft;
  readonly #told = new Told();
  readonly #limit = pLimit(AT_ONCE);
  /** Each answer takes all that was found so far, so none arrives before a finding that it rests on. */
  #found: Finding[] = [];
  #neighbours = FIRST_NEIGHBOURS;

  constructor(feeder: Feeder, job: ProgramJob, draft: Draft) {
    this.#feeder = feeder;
    this.#job = job;
    this.#draft = draft;
  }

  guess(): Promise<Finding[]> {
    const { argv, cwd } = this.#job;
    const { touchedBy } = this.#feeder;
    const named = argv.slice(1, 9).filter((word) => /^[^-\n][^\n]{0,200}$/.test(word));
    const before = touchedBy.get(this.#command()) ?? touchedBy.get(argv[0] ?? '') ?? [];
    return this.#bringAll([cwd, ...named.map((word) => canonical(word, cwd)), ...before], 'guess');
  }

  load(paths: string[]): Promise<Finding[]> {
    return this.#bringAll(paths, 'load');
  }

  async miss({ path: spelled, bytes }: Miss): Promise<Finding[]> {
    const path = canonical(spelled);
    await this.#bring(path, bytes ? 'named' : 'guess');
    const around = await this.#around(path, this.#neighbours);
    this.#neighbours = Math.min(this.#neighbours * 2, MOST_NEIGHBOURS);
    // What reads one package's source map, to mend a stack trace, goes on to read the others'.
    const maps = bytes && path.endsWith('.map') && packagesRootOf(path) ? this.#feeder.packages.files.keys() : [];
    await Promise.all([...maps].map((file) => this.#bring(`${file}.map`, 'load')));
    return this.#bringAll(around, 'guess');
  }

  /** Whether the worker may serve another run. */
  finish(touched: string[]): boolean {
    const { touchedBy } = this.#feeder;
    touchedBy.delete(this.#command());
    touchedBy.set(this.#command(), touched);
    if (touched.length <= BORROWED_PATHS) touchedBy.set(this.#job.argv[0] ?? '', touched);
    for (const command of [...touchedBy.keys()].slice(0, -COMMANDS_REMEMBERED)) touchedBy.delete(command);
    // A load that the program left under way has been counted as told, but will never arrive.
    const settled = this.#limit.activeCount === 0 && this.#found.length === 0;
    return settled && this.#feeder.bytesSent < LIMITS.mirrorBytes;
  }

  #command(): string {
    return JSON.stringify([this.#job.cwd, this.#job.argv]);
  }

  #toldOf(path: string): Told {
    return packagesRootOf(path) ? this.#feeder.packages : this.#told;
  }

  async #bringAll(paths: string[], wish: Wish): Promise<Finding[]> {
    await Promise.all(paths.map((path) => this.#bring(canonical(path), wish)));
    return this.#found.splice(0);
  }

  async #bring(path: string, wish: Wish): Promise<void> {
    if ((await this.#kindOf(path)) === 'file') await this.#limit(() => this.#file(path, wish));
    else await this.#list(path);
  }

  async #kindOf(path: string): Promise<Entry['kind'] | undefined> {
    if (path === '/') return 'directory';
    const entries = await this.#list(parentOf(path));
    return entries && kindIn(entries, nameOf(path));
  }

  /** Tells of the directories above it too: they are how the worker knows what does not exist. */
  async #list(directory: string): Promise<Entry[] | undefined> {
    if ((await this.#kindOf(directory)) !== 'directory') return undefined;
    const { listings } = this.#toldOf(directory);
    const listing = listings.get(directory) ?? this.#limit(() => this.#listAnew(directory));
    listings.set(directory, listing);
    return listing;
  }

  async #listAnew(path: string): Promise<Entry[]> {
    if (packagesRootOf(path) === path) {
      this.#feeder.packageRoots.set(path, await installOf(path, this.#draft));
      if (this.#draft.touches(path)) this.#feeder.revision = undefined;
    }
    const entries = await this.#draft.list(path).catch(() => []);
    this.#found.push({ path, kind: 'directory', entries });
    return entries;
  }

  async #file(path: string, wish: Wish): Promise<void> {
    const once = this.#draft.isGuarded(path);
    const { files } = once ? this.#told : this.#toldOf(path);
    if (files.get(path) || this.#told.files.get(path) || (files.has(path) && wish === 'guess')) return;
    const { size = 0, modified = 0, stamp = '' } = (await this.#draft.stat(path).catch(() => undefined)) ?? {};
    const finding: Finding = { path, kind: 'file', size, modified, stamp, once };
    const held = !once && stamp !== '' && this.#feeder.stamps.get(path) === stamp;
    const wanted = wish === 'named' || (!once && (wish === 'load' || size <= NEIGHBOUR_BYTES));
    if (wanted && !held) {
      try {
        finding.bytes = await this.#draft.read(path);
        this.#feeder.bytesSent += finding.bytes.length;
        this.#feeder.stamps.set(path, stamp);
      } catch (error) {
        finding.refusal = { code: codeOf(error) ?? 'EIO', message: messageOf(error) };
      }
    }
    (finding.refusal ? this.#told.files : files).set(path, wanted || held);
    this.#found.push(finding);
  }

  /** The nearest paths that the worker lacks, breadth first and outward, within the same package or the project. */
  async #around(path: string, count: number): Promise<string[]> {
    const edge = /^.*\/node_modules(\/@[^/]+)?(\/[^/]+)?/.exec(path)?.[0];
    const around: string[] = [];
    const seen = new Set<string>();
    for (let centre = path; centre !== '/' && around.length < count; centre = parentOf(centre)) {
      const queue = [centre];
      for (const directory of queue) {
        if (around.length >= count || nameOf(directory) === 'node_modules') break;
        if (seen.has(directory)) continue;
        seen.add(directory);
        if (!this.#toldOf(directory).listings.has(directory)) around.push(directory);
        for (const { name, kind } of (await this.#list(directory)) ?? []) {
          const child = childOf(directory, name);
          if (kind === 'directory') {
            if (name !== 'node_modules' && name !== '.git') queue.push(child);
          } else if (!this.#toldOf(child).files.has(child) && !(edge && /\.(map|md|d\.[cm]?ts)$/.test(name)))
            around.push(child);
        }
      }
      if (centre === edge || ROOTS.includes(centre)) break;
    }
    return around.slice(0, count);
  }
}
