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

/** What each log referred to when it was last read, so that deleting many sessions does not read all others each time. */
const known = new WeakMap<Database, Map<string, Hash[]>>();

const versionOf = ({ id, seq, updatedAt }: Summary) => `${id}:${seq}:${updatedAt}`;

async function hashesOfSession(db: Database, session: Summary): Promise<Hash[]> {
  const hashes = new Set<Hash>();
  for await (const events of eventBatches(db, session)) for (const hash of hashesIn(events)) hashes.add(hash);
  // A part of a string keeps all of it in memory, and a copy does not.
  return structuredClone([...hashes]);
}

async function hashesOfSessions(db: Database, sessions: Summary[]): Promise<Map<string, Hash[]>> {
  const hashes = new Map<string, Hash[]>();
  for (const session of sessions) {
    const version = versionOf(session);
    hashes.set(version, known.get(db)?.get(version) ?? (await hashesOfSession(db, session)));
  }
  return hashes;
}

const positionOf = (sessions: Summary[]) => sessions.map(versionOf).join();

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
  const bySession = await hashesOfSessions(db, sessions);
  const inLogs = new Set([...bySession.values()].flat());

  return db.transaction('rw', db.sessions, db.blobs, db.values, async () => {
    if (positionOf(await db.sessions.toArray()) !== positionOf(sessions)) return undefined;
    known.set(db, bySession);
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
  const hashes = await hashesOfSession(db, summary);
  await db.transaction('rw', db.sessions, db.events, db.values, async () => {
    await db.events.where('[session+seq]').between([session, 0], [session, Number.POSITIVE_INFINITY]).delete();
    await db.sessions.delete(session);
    await db.values.filter(({ key }) => key.endsWith(`:${session}`)).delete();
  });
  return hashes;
}

/** Frees the contents of deleted sessions, these and any earlier ones, or notes them for the next call. */
export async function freeDeleted(db: Database, isRunUnderWay: () => Promise<boolean>, hashes: Hash[] = []) {
  const postponed = (await db.values.get(POSTPONED_KEY))?.value;
  const candidates = [...hashes, ...hashesIn(postponed ?? [])];
  if (candidates.length === 0) return;
  if (await freeContent(db, isRunUnderWay, candidates)) await db.values.delete(POSTPONED_KEY);
  else await db.values.put({ key: POSTPONED_KEY, value: candidates });
}
