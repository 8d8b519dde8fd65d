import { restoreBackup } from '../../src/backup/restore.ts';
import { freshDatabase } from '../share/logs.ts';
import { MemoryDisk } from '../workspace/memory-handle.ts';

/** Restores into a database, by default an empty one. `disk` gets the files of the folders kept in the browser. */
export async function restore(backup: Blob, db = freshDatabase()) {
  const settings: unknown[] = [];
  const disk = new MemoryDisk({});
  const outcome = await restoreBackup(backup, {
    db,
    // With its methods on the prototype, as a real handle has them, it can be stored.
    browserFolder: async () => Object.create(disk.handle()),
    addSettings: async (restored) => void settings.push(restored),
  });
  return { db, outcome, settings, disk };
}
