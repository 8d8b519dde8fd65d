// isomorphic-git reads and hashes a whole pack before it takes one object from it, so the next command gets to keep that.
import { childOf } from '../file-names.ts';
import type { Files } from '../protocol.ts';

type Cache = Record<symbol, unknown>;

const KEPT_MS = 120_000;
let kept: { key: string; cache: Cache; timer: ReturnType<typeof setTimeout> } | undefined;

/** Hands `cache` the packs of the last command, if they are the same files and no rule guards them. */
export async function keepPacks(files: Files, gitdir: string, cache: Cache): Promise<void> {
  const directory = `${gitdir}/objects/pack`;
  const paths = (await files.list(directory).catch(() => [])).map(({ name }) => childOf(directory, name));
  const stampOf = async (path: string) => !(await files.isGuarded(path)) && (await files.stat(path))?.stamp;
  const stamps = await Promise.all(paths.map((path) => stampOf(path).catch(() => false)));
  if (stamps.length === 0 || !stamps.every(Boolean)) return;
  const key = JSON.stringify([paths, stamps]);
  if (kept?.key === key)
    for (const part of Object.getOwnPropertySymbols(kept.cache))
      if (part.description === 'PackfileCache') cache[part] = kept.cache[part];
  clearTimeout(kept?.timer);
  const forget = () => {
    kept = undefined;
  };
  kept = { key, cache, timer: setTimeout(forget, KEPT_MS) };
}
