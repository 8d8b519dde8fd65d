import { isObject } from '../../agent/values.ts';
import {
  type AutomaticBackup,
  automaticBackupOf,
  backUpAutomatically,
  isDue,
  setAutomaticBackup,
} from '../../backup/automatic.ts';
import type { BackupProblem } from '../../backup/records.ts';
import { type Restored, restoreBackup } from '../../backup/restore.ts';
import { type BackupOptions, backupStream } from '../../backup/write.ts';
import { deleteLog, type Freed, freeContent, freeDeleted } from '../../db/free-content.ts';
import { type SearchHit, sessionSearch } from '../../db/search-sessions.ts';
import type { Services } from '../services.ts';
import type { SessionHost } from '../sessions/host.ts';
import { isRunUnderWay, lockedSessions, sessionLock } from '../sessions/lock.ts';
import { browserFolders } from './workspaces.ts';

export interface StorageApi {
  /** The sessions whose conversation holds every word, newest first. */
  searchSessions(query: string): Promise<SearchHit[]>;
  /** Stops its run, and deletes its log and the content that only it refers to. */
  deleteSession(session: string): Promise<void>;
  /** Deletes the content that nothing refers to. Undefined, with nothing deleted, while a run is under way. */
  freeContent(): Promise<Freed | undefined>;
  backup(options?: BackupOptions): Promise<Blob>;
  /** Adds what this browser lacks, and overwrites nothing. */
  restore(backup: Blob): Promise<Restored | { problem: BackupProblem }>;
  automaticBackup(): Promise<AutomaticBackup | undefined>;
  /** Makes the first backup at once. With no folder, switches it off. */
  setAutomaticBackup(folder?: FileSystemDirectoryHandle, options?: BackupOptions): Promise<void>;
  /** Gives a folder to the sessions of one that is not in the list, as after a restore. */
  reconnectFolder(workspace: string, handle: FileSystemDirectoryHandle): Promise<void>;
}

const HOUSEKEEPING_MS = 60_000;

/** In any tab, one at a time: freeing would take content from under a backup or a restore. */
const alone = <Result>(work: () => Promise<Result>) => navigator.locks.request('ax-storage', work);

export function storageApi({ db, notify, settings }: Services, host: SessionHost): StorageApi {
  async function backUp(backup: AutomaticBackup | undefined): Promise<void> {
    if (backup) await backUpAutomatically(db, backup);
    notify({ type: 'changed', what: 'storage' });
  }

  async function keepHouse(): Promise<void> {
    await freeDeleted(db, isRunUnderWay);
    const backup = await automaticBackupOf(db);
    if (backup && (await isDue(db, backup))) await backUp(backup);
  }
  // What fails is still due at the next round.
  setInterval(() => alone(keepHouse).catch(() => {}), HOUSEKEEPING_MS);

  async function addSettings(restored: unknown): Promise<void> {
    if (isObject(restored)) await settings.update({ ...restored, ...(await settings.refresh()).layers.user });
  }

  const browserFolder = async (id: string) => (await browserFolders()).getDirectoryHandle(id, { create: true });

  return {
    searchSessions: sessionSearch(db),
    async deleteSession(session) {
      await alone(async () => {
        if ((await lockedSessions()).includes(session)) await host.submit(session, { type: 'cancel' });
        const hashes = await navigator.locks.request(sessionLock(session), () => deleteLog(db, session));
        notify({ type: 'changed', what: 'sessions' });
        await freeDeleted(db, isRunUnderWay, hashes);
      });
    },
    freeContent: () => alone(() => freeContent(db, isRunUnderWay)),
    backup: (options = {}) => alone(() => new Response(backupStream(db, options)).blob()),
    restore: (backup) =>
      alone(() => restoreBackup(backup, { db, browserFolder, addSettings })).finally(() => {
        for (const what of ['sessions', 'workspaces', 'skills', 'storage'] as const) notify({ type: 'changed', what });
      }),
    automaticBackup: () => automaticBackupOf(db),
    setAutomaticBackup: (folder, options) =>
      alone(async () => {
        await setAutomaticBackup(db, folder, options);
        await backUp(await automaticBackupOf(db));
      }),
    async reconnectFolder(workspace, handle) {
      await db.workspaces.add({ id: workspace, name: handle.name, kind: 'disk', handle, openedAt: Date.now() });
      notify({ type: 'changed', what: 'workspaces' });
    },
  };
}
