import { childOf } from '../file-names.ts';
import type { SyncFiles } from '../program.ts';

const NEVER_SEARCHED = new Set(['node_modules', '.git', '.venv', '__pycache__']);

/** The files under `root` that are `wanted`, in order. */
export async function findFiles(
  files: SyncFiles,
  root: string,
  wanted: (path: string) => boolean,
  depth = Number.POSITIVE_INFINITY,
): Promise<string[]> {
  const found: string[] = [];
  await files.load([root]);
  let level = files.stat(root)?.kind === 'directory' ? [root] : [];
  for (let reached = 0; reached < depth && level.length > 0; reached++) {
    await files.load(level);
    const next: string[] = [];
    for (const directory of level)
      for (const { name, kind } of files.list(directory)) {
        const path = childOf(directory, name);
        if (kind === 'file' && wanted(path)) found.push(path);
        if (kind === 'directory' && !NEVER_SEARCHED.has(name)) next.push(path);
      }
    level = next;
  }
  return found.sort();
}
