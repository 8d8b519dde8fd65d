import { messageOf } from '../agent/failure.ts';
import type { Database } from '../db/database.ts';
import { type BackupOptions, backupStream } from './write.ts';

const KEY = 'storage:automatic-backup';
const MINUTE_MS = 60_000;
const PAUSE_MS = { afterWork: 10 * MINUTE_MS, otherwise: 24 * 60 * MINUTE_MS };
const DAYS_KEPT = 3;

export interface AutomaticBackup extends BackupOptions {
  folder: FileSystemDirectoryHandle;
  /** Ends each file's name, so that a browser that has lost its data never overwrites the backup that holds it. */
  mark: string;
  /** When the last one that succeeded began. */
  at?: number;
  /** Why the last one failed. */
  error?: string;
}

export const automaticBackupOf = async (db: Database) =>
  (await db.values.get(KEY))?.value as AutomaticBackup | undefined;

export async function setAutomaticBackup(db: Database, folder?: FileSystemDirectoryHandle, options?: BackupOptions) {
  if (!folder) return db.values.delete(KEY);
  const { mark = crypto.randomUUID().slice(0, 8) } = (await automaticBackupOf(db)) ?? {};
  await db.values.put({ key: KEY, value: { folder, mark, keys: options?.keys } satisfies AutomaticBackup });
}

export async function isDue(db: Database, { at = 0 }: AutomaticBackup): Promise<boolean> {
  const worked = await db.sessions.where('updatedAt').above(at).first();
  return Date.now() - at > (worked ? PAUSE_MS.afterWork : PAUSE_MS.otherwise);
}

/** One file a day. The browser replaces it only once the new one is whole, and only then do old ones go. */
async function writeInto(db: Database, { folder, mark, keys }: AutomaticBackup): Promise<void> {
  const ending = `-${mark}.axbackup`;
  const day = new Date().toLocaleDateString('sv');
  const file = await folder.getFileHandle(`ax-copilot-${day}${ending}`, { create: true });
  await backupStream(db, { keys }).pipeTo(await file.createWritable());

  const ours: string[] = [];
  for await (const name of folder.keys()) if (name.endsWith(ending) && name !== file.name) ours.push(name);
  for (const name of ours.sort().slice(0, 1 - DAYS_KEPT)) await folder.removeEntry(name);
}

/** Makes one backup, and notes how it went. */
export async function backUpAutomatically(db: Database, backup: AutomaticBackup): Promise<void> {
  const at = Date.now();
  const outcome = await writeInto(db, backup).then(
    () => ({ at, error: undefined }),
    (error) => ({ error: messageOf(error) }),
  );
  await db.values.put({ key: KEY, value: { ...backup, ...outcome } });
}
