import { restoreBackup } from '../../src/backup/restore.ts';
import { freshDatabase } from '../share/logs.ts';
import { MemoryDisk } from '../workspace/memory-handle.ts';

/** Restores into a database, by default an empty one. */
export async function restore(backup: Blob, db = freshDatabase()) {
  const settings: unknown[] = [];
  const outcome = await restoreBackup(backup, {
    db,
    browserFolder: async () => new MemoryDisk({}).handle(),
    addSettings: async (restored) => void settings.push(restored),
  });
  return { db, outcome, settings };
}
