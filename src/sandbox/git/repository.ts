import {
  getConfig,
  readBlob,
  readCommit,
  readTree,
  resolveRef,
  type TreeEntry,
  writeRef,
  writeTree,
} from 'isomorphic-git';
import { isWithin } from '../../agent/paths.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { decodeText, encodeText } from '../byte-text.ts';
import { codeOf } from '../file-error.ts';
import { canonical, childOf, upwardFrom } from '../file-names.ts';
import type { Files } from '../protocol.ts';
import { groupBy } from './group-by.ts';
import { keepPacks } from './kept-packs.ts';
import { promisesOf } from './node-files.ts';

export interface Invocation {
  files: Files;
  cwd: string;
  env: Record<string, string>;
  stdin: Bytes;
  /** From `-c name=value`. */
  config: Map<string, string>;
}

/** What a path holds. `mode` is in octal, as git prints it. */
export interface Version {
  oid: string;
  mode: string;
}

/** Files by their path from the top of the repository. */
export type Snapshot = Map<string, Version>;

type Listing = Map<string, TreeEntry>;

const TREES_KEPT = 256;

export const [PLAIN, LINK, SUBMODULE] = ['100644', '120000', '160000'];
export const BRANCHES = 'refs/heads/';

/** Ends the command with git's own words and exit code. */
export class Refusal extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

export const fatal = (message: string): Refusal => new Refusal(`fatal: ${message}`, 128);

/** One command's view of a repository: its objects, refs and settings. */
export class Repository {
  readonly invocation: Invocation;
  readonly root: string;
  /** What each call to isomorphic-git starts with. */
  readonly git;
  /** The latest read. A walk of the history meets each tree as a child's, then as its parent's. */
  readonly #trees = new Map<string, Promise<Listing>>();

  constructor(invocation: Invocation, root: string) {
    this.invocation = invocation;
    this.root = root;
    const gitdir = childOf(root, '.git');
    this.git = { fs: { promises: promisesOf(invocation.files, gitdir) }, gitdir, cache: {} };
  }

  static async find(invocation: Invocation): Promise<Repository> {
    for (const root of upwardFrom(invocation.cwd)) {
      const kind = (await invocation.files.stat(childOf(root, '.git')))?.kind;
      if (kind === 'file') throw fatal('a linked worktree or a submodule is not supported here.');
      if (!kind) continue;
      const repository = new Repository(invocation, root);
      const formats = await Promise.all(
        ['objectformat', 'refstorage'].map((name) => repository.setting(`extensions.${name}`)),
      );
      const foreign = formats.find((format) => format && format !== 'sha1' && format !== 'files');
      if (foreign) throw fatal(`a repository in the ${foreign} format is not supported here.`);
      await keepPacks(invocation.files, repository.git.gitdir, repository.git.cache);
      return repository;
    }
    throw fatal('not a git repository (or any of the parent directories): .git');
  }

  absolute(path: string): string {
    const absolute = canonical(path, this.root);
    // A tree can name anything, and git checks none of these out.
    if (/(^|[/\\])(\.\.|\.git)([/\\]|$)/i.test(path)) throw fatal(`invalid path '${path}'`);
    return absolute;
  }

  /** A path as typed, from the top of the repository. */
  inside(spelled: string): string {
    const path = canonical(spelled, this.invocation.cwd);
    if (!isWithin(path, this.root)) throw fatal(`'${spelled}' is outside repository at '${this.root}'`);
    return path.slice(this.root.length + 1);
  }

  /** A path from the top of the repository, as seen from where the command runs. */
  relative(path: string): string {
    const here = this.inside('.').split('/').filter(Boolean);
    const parts = path.split('/');
    while (here.length > 0 && here[0] === parts[0]) for (const list of [here, parts]) list.shift();
    return '../'.repeat(here.length) + parts.join('/') || './';
  }

  /** A text file, by its path from the top of the repository. */
  async text(path: string): Promise<string | undefined> {
    try {
      return decodeText(await this.invocation.files.read(canonical(path, this.root)));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  async setting(path: string): Promise<string | undefined> {
    const value = this.invocation.config.get(path) ?? (await getConfig({ ...this.git, path }));
    return value === undefined ? undefined : String(value);
  }

  resolve(ref: string): Promise<string | undefined> {
    return resolveRef({ ...this.git, ref }).catch(() => undefined);
  }

  /** No branch when detached, and no commit before the first. */
  async head(): Promise<{ branch?: string; oid?: string }> {
    const branch = /^ref: refs\/heads\/(.*)/.exec((await this.text('.git/HEAD')) ?? '')?.[1];
    return { branch, oid: await this.resolve('HEAD') };
  }

  async commit(oid: string) {
    return (await readCommit({ ...this.git, oid })).commit;
  }

  async blob(oid: string): Promise<Bytes> {
    return new Uint8Array((await readBlob({ ...this.git, oid })).blob);
  }

  #listing(oid: string | undefined): Promise<Listing> | Listing {
    if (!oid) return new Map();
    const listing =
      this.#trees.get(oid) ??
      readTree({ ...this.git, oid }).then(({ tree }) => new Map(tree.map((entry) => [entry.path, entry])));
    this.#trees.set(oid, listing);
    for (const oldest of this.#trees.keys()) if (this.#trees.size <= TREES_KEPT || !this.#trees.delete(oldest)) break;
    return listing;
  }

  /**
   * The files of two commits or trees, less what they share. With one alone, all of its files. Only directories
   * that it `reaches` are entered.
   */
  async differing(
    oids: [string | undefined, string | undefined],
    reaches = (_directory: string) => true,
  ): Promise<[Snapshot, Snapshot]> {
    const sides: [Snapshot, Snapshot] = [new Map(), new Map()];
    const descend = async (prefix: string, trees: (string | undefined)[]): Promise<void> => {
      const listings = await Promise.all(trees.map((oid) => this.#listing(oid)));
      for (const name of new Set(listings.flatMap((listing) => [...listing.keys()]))) {
        const pair = listings.map((listing) => listing.get(name));
        if (pair[0]?.oid === pair[1]?.oid && pair[0]?.mode === pair[1]?.mode) continue;
        for (const [side, entry] of pair.entries())
          if (entry && entry.type !== 'tree') sides[side]?.set(prefix + name, { oid: entry.oid, mode: entry.mode });
        const below = pair.map((entry) => (entry?.type === 'tree' ? entry.oid : undefined));
        if (below.some(Boolean) && reaches(prefix + name)) await descend(`${prefix}${name}/`, below);
      }
    };
    await descend('', oids);
    return sides;
  }

  async snapshot(oid: string | undefined): Promise<Snapshot> {
    return (await this.differing([oid, undefined]))[0];
  }

  /** Writes only the trees that differ from those of the tree `base`. */
  async writeSnapshot(files: Iterable<[string, Version]>, base: string | undefined): Promise<string> {
    const before = await this.#listing(base);
    const tree: TreeEntry[] = [];
    for (const [top, held] of groupBy(files, ([path]) => /^[^/]*\/?/.exec(path)?.[0] ?? '')) {
      const version = held[0]?.[1];
      if (top.endsWith('/')) {
        const old = before.get(top.slice(0, -1));
        const oid = await this.writeSnapshot(
          held.map(([path, below]) => [path.slice(top.length), below]),
          old?.type === 'tree' ? old.oid : undefined,
        );
        tree.push({ path: top.slice(0, -1), mode: '040000', type: 'tree', oid });
      } else if (version) tree.push({ ...version, path: top, type: version.mode === SUBMODULE ? 'commit' : 'blob' });
    }
    const isKept = ({ path, oid, mode }: TreeEntry) => before.get(path)?.oid === oid && before.get(path)?.mode === mode;
    if (base && tree.length === before.size && tree.every(isKept)) return base;
    return writeTree({ ...this.git, tree });
  }

  /** A browser cannot see `~/.gitconfig`, so without a name in the repository the app signs its own. */
  async person(role: 'AUTHOR' | 'COMMITTER') {
    const { env } = this.invocation;
    const now = new Date();
    return {
      name: env[`GIT_${role}_NAME`] ?? (await this.setting('user.name')) ?? 'AX Copilot',
      email: env[`GIT_${role}_EMAIL`] ?? (await this.setting('user.email')) ?? 'ax-copilot@localhost',
      timestamp: Math.floor(now.getTime() / 1000),
      timezoneOffset: now.getTimezoneOffset(),
    };
  }

  /** Moves a ref, and writes its reflog, so that what it left can be found again. */
  async move(ref: string, oid: string, why: string, { symbolic = '' } = {}): Promise<void> {
    const { name, email, timestamp, timezoneOffset } = await this.person('COMMITTER');
    const before = (await this.resolve(ref)) ?? '0'.repeat(40);
    const line = `${before} ${oid} ${name} <${email}> ${timestamp} ${zoneOf(timezoneOffset)}\t${why}\n`;
    const isCurrent = ref === BRANCHES + (await this.head()).branch;
    await writeRef({ ...this.git, ref, value: symbolic || oid, symbolic: symbolic !== '', force: true });
    for (const logged of isCurrent ? [ref, 'HEAD'] : [ref])
      await this.invocation.files.append(`${this.git.gitdir}/logs/${logged}`, encodeText(line));
  }

  async has(name: string): Promise<boolean> {
    return (await this.invocation.files.stat(childOf(this.git.gitdir, name))) !== undefined;
  }
}

/** `offset` is in minutes behind UTC, as JavaScript counts. */
export function zoneOf(offset: number): string {
  const minutes = Math.abs(offset);
  return (offset > 0 ? '-' : '+') + String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, '0');
}
