import { toBase64 } from '@exodus/bytes/base64.js';
import { FORMAT_VERSION } from '../agent/log/events.ts';
import { childOf } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { Settings } from '../agent/settings/schema.ts';
import { secretsOf } from '../agent/settings/secrets.ts';
import type { Database } from '../db/database.ts';
import { eventBatches } from '../db/event-batches.ts';
import { mapStrings } from '../share/json-walk.ts';
import { type BackupRecord, encodeRecords, isBackedUp } from './records.ts';

export interface BackupOptions {
  /** API keys and other credentials in the settings. Off by default, since a backup is not encrypted. */
  keys?: boolean;
}

function withoutKeys(settings: unknown): unknown {
  const { data } = Settings.safeParse(settings);
  if (!data) return undefined;
  const secrets = secretsOf(data);
  const blanked = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, ''), text);
  return mapStrings(settings, (text, key) => (key === 'apiKey' ? '' : blanked(text)));
}

async function* filesOf(
  folder: string,
  handle: FileSystemDirectoryHandle,
  directory = '',
): AsyncGenerator<BackupRecord> {
  for await (const entry of handle.values()) {
    const path = childOf(directory, entry.name);
    if (entry.kind === 'directory') {
      yield { kind: 'file', folder, path: `${path}/`, base64: '' };
      yield* filesOf(folder, entry, path);
    } else {
      const bytes = new Uint8Array(await (await entry.getFile()).arrayBuffer());
      yield { kind: 'file', folder, path, base64: toBase64(bytes) };
    }
  }
}

async function* recordsOf(db: Database, { keys = false }: BackupOptions): AsyncGenerator<BackupRecord> {
  // Read first: content is stored no later than its event, so all that these logs name is there when it is read.
  const sessions = await db.sessions.toArray();
  yield { kind: 'backup', version: FORMAT_VERSION, at: Date.now() };

  for (const { key, value } of await db.values.toArray())
    if (isBackedUp(key)) yield { kind: 'value', key, value: key === 'settings' && !keys ? withoutKeys(value) : value };

  for (const { id, name, kind, handle, openedAt } of await db.workspaces.toArray()) {
    if (kind !== 'browser') continue;
    yield* filesOf(id, handle);
    yield { kind: 'folder', id, name, openedAt };
  }

  for (const hash of await db.blobs.toCollection().primaryKeys()) {
    const row = await db.blobs.get(hash);
    if (row) yield { kind: 'content', base64: toBase64(row.bytes) };
  }

  for (const session of sessions) {
    for await (const events of eventBatches(db, session)) yield { kind: 'events', events };
    yield { kind: 'session', id: session.id };
  }
  yield { kind: 'end' };
}

/** Everything that the browser keeps. It only reads, so it works when storage is full and while runs go on. */
export const backupStream = (db: Database, options: BackupOptions): ReadableStream<Bytes> =>
  encodeRecords(recordsOf(db, options));
