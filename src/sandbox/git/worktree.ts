import ignore from 'ignore';
import { hashBlob, writeBlob } from 'isomorphic-git';
import pLimit from 'p-limit';
import { ancestorsOf, childOf, nameOf } from '../../agent/paths.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { type Index, readIndex, type Tracked, updateIndex } from './index-file.ts';
import { LineEnds } from './line-ends.ts';
import type { Pathspec } from './pathspec.ts';
import { fatal, LINK, PLAIN, type Repository, type Snapshot, SUBMODULE, type Version } from './repository.ts';

const AT_ONCE = 32;
/** Stands for content that differs from the index, and may not or cannot be read. */
const UNREAD = '?'.repeat(40);

/** Each `.gitignore` above a directory, outermost first, with the length of the path that leads to it. */
type Ignores = [prefix: number, rules: ignore.Ignore][];

/** The folder's files beside the index. Looking at them writes nothing. */
export class Worktree {
  readonly index: Index;
  /** What `scan` found that the repository does not hold, by object name. */
  readonly contents = new Map<string, Bytes>();
  readonly #repository: Repository;
  readonly #lineEnds: LineEnds;

  private constructor(repository: Repository, index: Index) {
    this.#repository = repository;
    this.index = index;
    this.#lineEnds = new LineEnds(repository, index);
  }

  static async open(repository: Repository): Promise<Worktree> {
    return new Worktree(repository, await readIndex(repository));
  }

  /** The tracked files as they are now. */
  async scan(pathspec: Pathspec): Promise<Snapshot> {
    const written = (await this.#files.stat(`${this.#repository.git.gitdir}/index`))?.modified ?? 0;
    const wanted = [...this.index].filter(([path]) => pathspec(path));
    const found = await pLimit(AT_ONCE).map(wanted, async ([path, tracked]) => {
      const oid = await this.#nameOf(path, tracked, written);
      return oid ? [[path, { oid, mode: tracked.mode }] as const] : [];
    });
    return new Map(found.flat());
  }

  /** A repository within this one is given as its directory, ending in `/`. */
  async untracked(pathspec: Pathspec, { ignoredToo = false } = {}): Promise<string[]> {
    const tracked = new Set([...this.index.keys()].map((path) => path.normalize()));
    const ignorecase = (await this.#repository.setting('core.ignorecase')) === 'true';
    const rulesIn = async (path: string) =>
      ignore({ ignorecase }).add((await this.#repository.text(path))?.normalize() ?? '');
    const descend = async (directory: string, above: Ignores): Promise<string[]> => {
      const entries = await this.#files.list(this.#repository.absolute(directory));
      const has = (name: string) => entries.some((entry) => entry.name === name);
      if (directory && has('.git')) return [`${directory}/`];
      const ignores = [...above];
      if (has('.gitignore'))
        ignores.push([directory ? directory.length + 1 : 0, await rulesIn(childOf(directory, '.gitignore'))]);
      const found = entries.map(({ name, kind }) => {
        const path = childOf(directory, name);
        if (name.toLowerCase() === '.git' || tracked.has(path)) return [];
        if (!ignoredToo && isIgnored(kind === 'file' ? path : `${path}/`, ignores)) return [];
        return kind === 'file' ? [path] : descend(path, ignores);
      });
      return (await Promise.all(found)).flat();
    };
    return (await descend('', [[0, await rulesIn('.git/info/exclude')]])).filter((path) => pathspec(path)).sort();
  }

  isGuarded(path: string): Promise<boolean> {
    return this.#files.isGuarded(this.#repository.absolute(path));
  }

  /** Puts the files into the repository and the index. One that is gone leaves the index. */
  async stage(paths: string[]): Promise<void> {
    const updates = await pLimit(AT_ONCE).map(paths, async (path) => {
      const absolute = this.#repository.absolute(path);
      if ((await this.#files.stat(absolute))?.kind !== 'file') return [path, undefined] as const;
      await this.#refuseFiltered(path);
      const bytes = await this.#files.read(absolute);
      const oid = await writeBlob({ ...this.#repository.git, blob: await this.#lineEnds.toRepository(path, bytes) });
      return [path, { oid, mode: this.index.get(path)?.mode ?? PLAIN, size: bytes.length }] as const;
    });
    await updateIndex(this.#repository, new Map(updates));
  }

  /** Writes or removes files in the folder. Returns their entries for the index. */
  async checkOut(versions: Map<string, Version | undefined>) {
    const entries = new Map<string, (Version & { size?: number }) | undefined>(versions);
    const contents = new Map<string, Bytes>();
    const lineEnds = this.#lineEnds.after(versions);
    // All is judged first: a command that fails halfway still keeps its writes.
    for (const [path, version] of versions) {
      const modes = [version?.mode, this.index.get(path)?.mode];
      if (modes.includes(SUBMODULE) || modes.includes(LINK) || this.index.get(path)?.unwatched)
        throw fatal(`${path} is a link, a submodule or outside the sparse checkout, which is not supported here.`);
      if (await this.isGuarded(path)) throw fatal(`a rule guards ${path}. Ask the user to run this.`);
      if (!version) continue;
      await this.#refuseFiltered(path);
      const bytes = await lineEnds.toFolder(path, await this.#repository.blob(version.oid));
      contents.set(path, bytes);
      entries.set(path, { ...version, size: bytes.length });
    }
    for (const path of versions.keys()) if (!contents.has(path)) await this.#remove(path);
    for (const [path, bytes] of contents) await this.#files.write(this.#repository.absolute(path), bytes);
    return entries;
  }

  get #files() {
    return this.#repository.invocation.files;
  }

  async #refuseFiltered(path: string): Promise<void> {
    if (await this.#lineEnds.isFiltered(path))
      throw fatal(`${path} needs a filter such as Git LFS, which is not supported here.`);
  }

  async #remove(path: string): Promise<void> {
    if ((await this.#files.stat(this.#repository.absolute(path)))?.kind !== 'file') return;
    await this.#files.remove(this.#repository.absolute(path));
    for (const directory of ancestorsOf(path)
      .reverse()
      .map((above) => this.#repository.absolute(above)))
      if ((await this.#files.list(directory)).length === 0) await this.#files.remove(directory);
  }

  async #nameOf(path: string, tracked: Tracked, indexWritten: number): Promise<string | undefined> {
    if (tracked.unwatched || tracked.mode === LINK || tracked.mode === SUBMODULE || HIDDEN.test(nameOf(path)))
      return tracked.oid;
    const absolute = this.#repository.absolute(path);
    const stat = await this.#files.stat(absolute);
    if (stat?.kind !== 'file') return undefined;
    const sameSize = stat.size === tracked.size;
    if (sameSize && Math.floor(stat.modified) === tracked.modified && tracked.modified < indexWritten)
      return tracked.oid;
    const bytes = (await this.#lineEnds.isFiltered(path)) ? undefined : await this.#files.search(absolute);
    if (!bytes) return sameSize ? tracked.oid : UNREAD;
    const object = await this.#lineEnds.toRepository(path, bytes);
    const { oid } = await hashBlob({ object });
    if (oid !== tracked.oid) this.contents.set(oid, object);
    return oid;
  }
}

/** Chromium hides these from a page, which must not be taken for their deletion. */
const HIDDEN = /\.(lnk|scf|url)$|^(desktop\.ini|thumbs\.db)$|[:*?"<>|]/i;

function isIgnored(path: string, ignores: Ignores): boolean {
  for (const [prefix, rules] of ignores.toReversed()) {
    const { ignored, unignored } = rules.test(path.slice(prefix));
    if (ignored || unignored) return ignored;
  }
  return false;
}
