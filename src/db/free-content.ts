import type { Hash } from '../agent/log/records.ts';
import type { Summary } from '../agent/log/summary.ts';
import type { Database } from './database.ts';
import { eventBatches } from './event-batches.ts';

/** The contents of deleted sessions that could not be freed yet. */
const POSTPONED_KEY = 'storage:postponed';

export interface Freed {
  files: number;
  bytes: number;
}

/** Whatever looks like a hash counts, so that a field added to the format cannot lose its content. */
const hashesIn = (value: unknown): Hash[] => JSON.stringify(value).match(/(?<=")[0-9a-f]{64}(?=")/g) ?? [];

async function hashesOfSessions(db: Database, sessions: Summary[]): Promise<Set<Hash>> {
  const hashes = new Set<Hash>();
  for (const session of sessions)
    for await (const events of eventBatches(db, session)) for (const hash of hashesIn(events)) hashes.add(hash);
  return hashes;
}

const positionOf = (sessions: Summary[]) => sessions.map(({ id, seq }) => `${id}:${seq}`).join();

/**
 * Deletes the content that no event and no draft refers to: all of it, or that among `candidates`. A run may store
 * content ahead of the event that names it, so this gives undefined, and deletes nothing, if one is or gets under way.
 */
export async function freeContent(
  db: Database,
  isRunUnderWay: () => Promise<boolean>,
  candidates?: Hash[],
): Promise<Freed | undefined> {
  const sessions = await db.sessions.toArray();
  const stored = candidates ?? (await db.blobs.toCollection().primaryKeys());
  if (await isRunUnderWay()) return undefined;
  const inLogs = await hashesOfSessions(db, sessions);

  return db.transaction('rw', db.sessions, db.blobs, db.values, async () => {
    if (positionOf(await db.sessions.toArray()) !== positionOf(sessions)) return undefined;
    const inDrafts = new Set(hashesIn(await db.values.where('key').notEqual(POSTPONED_KEY).toArray()));
    const freed = { files: 0, bytes: 0 };
    for (const hash of stored) {
      const row = !inLogs.has(hash) && !inDrafts.has(hash) && (await db.blobs.get(hash));
      if (!row) continue;
      await db.blobs.delete(hash);
      freed.files++;
      freed.bytes += row.bytes.length;
    }
    return freed;
  });
}

/** Deletes a session's log and what is kept under its id. Returns the hashes that it referred to. */
export async function deleteLog(db: Database, session: string): Promise<Hash[]> {
  const summary = await db.sessions.get(session);
  if (!summary) return [];
  const hashes = await hashesOfSessions(db, [summary]);
  await db.transaction('rw', db.sessions, db.events, db.values, async () => {
    await db.events.where('[session+seq]').between([session, 0], [session, Number.POSITIVE_INFINITY]).delete();
    await db.sessions.delete(session);
    await db.values.filter(({ key }) => key.endsWith(`:${session}`)).delete();
  });
  return [...hashes];
}

/** Frees the contents of deleted sessions, these and any earlier ones, or notes them for the next call. */
export async function freeDeleted(db: Database, isRunUnderWay: () => Promise<boolean>, hashes: Hash[] = []) {
  const postponed = (await db.values.get(POSTPONED_KEY))?.value;
  const candidates = [...hashes, ...hashesIn(postponed ?? [])];
  if (candidates.length === 0) return;
  if (await freeContent(db, isRunUnderWay, candidates)) await db.values.delete(POSTPONED_KEY);
  else await db.values.put({ key: POSTPONED_KEY, value: candidates });
}
