import { Dexie } from 'dexie';
import { type Event, FORMAT_VERSION } from '../agent/log/events.ts';
import { previousSeq } from '../agent/log/fold.ts';
import type { Hash } from '../agent/log/records.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { Commit } from '../agent/ports/store.ts';
import type { Database } from './database.ts';

/** A view is stored with the whole of the buffer behind it. */
const alone = (bytes: Bytes): Bytes => (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes));

function requireStored(summary: unknown): void {
  if (!summary) throw new Error('The browser’s data for this app was cleared. Reload, and restore a backup.');
}

export async function writeCommit(db: Database, { events, blobs, summary }: Commit): Promise<void> {
  const session = summary.id;
  await db.transaction('rw', db.events, db.blobs, db.sessions, () =>
    Dexie.Promise.all([
      // Dexie opens a new, empty database when the site's data is cleared, and the log would go on without its start.
      events[0]?.seq === 1 ? undefined : db.sessions.get(session).then(requireStored),
      // `add` is the fence: a worker that has lost its lock finds the place taken, and the whole commit fails.
      db.events.bulkAdd(events.map((event) => ({ session, seq: event.seq, event }))),
      db.sessions.put(summary),
      blobs.size ? db.blobs.bulkPut([...blobs].map(([hash, bytes]) => ({ hash, bytes: alone(bytes) }))) : undefined,
    ]),
  );
}

export async function readBlob(db: Database, hash: Hash): Promise<Bytes> {
  const row = await db.blobs.get(hash);
  if (!row) throw new Error(`The content ${hash.slice(0, 8)} is no longer stored.`);
  return row.bytes;
}

/** The events from `first` to `last`, both included. */
export async function readEvents(db: Database, session: string, first = 1, last = Infinity): Promise<Event[]> {
  const rows = await db.events.where('[session+seq]').between([session, first], [session, last], true, true).toArray();
  const created = rows[0]?.event;
  if (created?.type === 'session-created' && created.version > FORMAT_VERSION)
    throw new Error('This session was written by a newer version of AX Copilot. Update the app to open it.');
  return rows.map(({ event }) => event);
}

/** The last `limit` events up to `last` that no rewind has set aside. Its cost does not grow with the session. */
export async function readTail(db: Database, session: string, last: number, limit: number): Promise<Event[]> {
  const kept: Event[] = [];
  for (let next = last; next > 0 && kept.length < limit; ) {
    const window = await readEvents(db, session, next - (limit - kept.length) + 1, next);
    if (window.at(-1)?.seq !== next) break;
    for (const event of window.reverse()) {
      if (event.seq !== next) continue;
      kept.push(event);
      next = previousSeq(event);
    }
  }
  return kept.reverse();
}
