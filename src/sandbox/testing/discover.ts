import { childOf } from '../file-names.ts';
import type { SyncFiles } from '../program.ts';

const NEVER_SEARCHED = new Set(['node_modules', '.git', '.venv', '__pycache__']);

/** The files under `root` that are `wanted`, in order. */
export async function findFiles(files: SyncFiles, root: string, wanted: (path: string) => boolean): Promise<string[]> {
  const found: string[] = [];
  await files.load([root]);
  for (let level = files.stat(root)?.kind === 'directory' ? [root] : []; level.length > 0; ) {
    const next: string[] = [];
    for (const directory of level)
      for (const { name, kind } of files.list(directory)) {
        const path = childOf(directory, name);
        if (kind === 'file' && wanted(path)) found.push(path);
        if (kind === 'directory' && !NEVER_SEARCHED.has(name)) next.push(path);
      }
    await files.load(next);
    level = next;
  }
  return found.sort();
}
