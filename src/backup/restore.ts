import { fromBase64 } from '@exodus/bytes/base64.js';
import { hashOf } from '../agent/hash.ts';
import type { Event } from '../agent/log/events.ts';
import { fold } from '../agent/log/fold.ts';
import { summaryOf } from '../agent/log/views.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { Database } from '../db/database.ts';
import { overwrite } from '../workspace/apply.ts';
import { type BackupProblem, type BackupRecord, decodeRecords, isBackedUp, problemOf } from './records.ts';

/** What a restore added. */
export interface Restored {
  sessions: number;
  folders: number;
}

export interface RestoreTarget {
  db: Database;
  /** The directory of a folder that is kept in the browser, made if need be. */
  browserFolder(id: string): Promise<FileSystemDirectoryHandle>;
  /** Takes those of the settings that the user has not set here. */
  addSettings(settings: unknown): Promise<void>;
}

/** Contents are stored in batches of about this size, since each commit waits for the disk. */
const BATCH_BYTES = 8 * 2 ** 20;

async function writeFile(root: FileSystemDirectoryHandle, path: string, bytes: Bytes): Promise<void> {
  const parts = path.split('/');
  const name = parts.pop();
  let directory = root;
  for (const part of parts) directory = await directory.getDirectoryHandle(part, { create: true });
  if (name) await overwrite(await directory.getFileHandle(name, { create: true }), bytes);
}

/** Leaves a log that is already here as it is. Where the backup's holds more, that becomes a session beside it. */
async function restoreSession(db: Database, id: string, log: Event[]): Promise<boolean> {
  const last = log.at(-1);
  if (!last) return false;
  const summary = summaryOf(id, fold(log));
  const outcome = await db.transaction('rw', db.sessions, db.events, async () => {
    if (await db.sessions.get(id)) {
      const here = (await db.events.get([id, last.seq]))?.event;
      return here?.at === last.at && here.type === last.type ? 'known' : 'other';
    }
    await db.events.bulkAdd(log.map((event) => ({ session: id, seq: event.seq, event })));
    await db.sessions.add(summary);
    return 'added';
  });
  return outcome === 'other' ? restoreSession(db, `${id}-${last.at.toString(36)}`, log) : outcome === 'added';
}

/** Adds what this browser lacks, and overwrites nothing. If it is cut short, running it again finishes it. */
export async function restoreBackup(file: Blob, target: RestoreTarget): Promise<Restored | { problem: BackupProblem }> {
  const problem = await problemOf(file);
  if (problem) return { problem };

  const { db } = target;
  const restored = { sessions: 0, folders: 0 };
  const knownFolders = new Set(await db.workspaces.toCollection().primaryKeys());
  let log: Event[] = [];
  let contents: { hash: string; bytes: Bytes }[] = [];
  let waitingBytes = 0;
  let settings: unknown;

  async function storeContents() {
    if (contents.length) await db.blobs.bulkPut(contents);
    contents = [];
    waitingBytes = 0;
  }

  async function take(record: BackupRecord) {
    switch (record.kind) {
      case 'value': {
        const { key, value } = record;
        if (key === 'settings') settings = value;
        else if (isBackedUp(key) && !(await db.values.get(key))) await db.values.put({ key, value });
        break;
      }
      case 'file':
        if (knownFolders.has(record.folder)) break;
        await writeFile(await target.browserFolder(record.folder), record.path, fromBase64(record.base64));
        break;
      case 'folder': {
        const { id, name, openedAt } = record;
        if (knownFolders.has(id)) break;
        await db.workspaces.put({ id, name, openedAt, kind: 'browser', handle: await target.browserFolder(id) });
        restored.folders++;
        break;
      }
      case 'content': {
        const bytes = fromBase64(record.base64);
        contents.push({ hash: await hashOf(bytes), bytes });
        waitingBytes += bytes.length;
        if (waitingBytes > BATCH_BYTES) await storeContents();
        break;
      }
      case 'events':
        for (const event of record.events) log.push(event);
        break;
      case 'session':
        await storeContents();
        if (await restoreSession(db, record.id, log)) restored.sessions++;
        log = [];
        break;
      case 'end':
        await storeContents();
        // Last, so that settings which this version refuses keep no session from coming back.
        if (settings) await target.addSettings(settings);
        break;
    }
  }

  for await (const record of decodeRecords(file)) await take(record);
  return restored;
}
