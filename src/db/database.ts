import { Dexie, type Table } from 'dexie';
import type { Event } from '../agent/log/events.ts';
import type { Hash } from '../agent/log/records.ts';
import type { Summary } from '../agent/log/summary.ts';
import type { Bytes } from '../agent/ports/files.ts';

export interface WorkspaceRow {
  id: string;
  name: string;
  /** A folder on disk, or one kept in the browser. */
  kind: 'disk' | 'browser';
  /** The page asks the browser for permission on it again, since a worker cannot. */
  handle: FileSystemDirectoryHandle;
  openedAt: number;
}

export type Database = Dexie & {
  events: Table<{ session: string; seq: number; event: Event }, [string, number]>;
  blobs: Table<{ hash: Hash; bytes: Bytes }, Hash>;
  sessions: Table<Summary, string>;
  workspaces: Table<WorkspaceRow, string>;
  /** Small values by key: the user's settings, the last policy read, trust, drafts. */
  values: Table<{ key: string; value: unknown }, string>;
};

export function openDatabase(name = 'ax-copilot'): Database {
  // Strict durability: a commit is on disk when it is acknowledged, which "exactly once" rests on.
  const db = new Dexie(name, { chromeTransactionDurability: 'strict', cache: 'disabled' });
  // Nothing uses live queries or hooks, whose bookkeeping and broadcast would follow every commit.
  for (const name of ['Observability', 'Cache', 'HooksMiddleware']) db.unuse({ stack: 'dbcore', name });
  db.version(1).stores({
    events: '[session+seq]',
    blobs: 'hash',
    sessions: 'id, updatedAt',
    workspaces: 'id',
    values: 'key',
  });
  return db as Database;
}
