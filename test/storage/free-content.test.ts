import { expect, test } from 'vitest';
import type { Database } from '../../src/db/database.ts';
import { deleteLog, freeContent, freeDeleted } from '../../src/db/free-content.ts';
import { freshDatabase, Recording } from '../share/logs.ts';

const idle = async () => false;
const running = async () => true;
const stored = async (db: Database) =>
  (await db.blobs.toArray()).map(({ bytes }) => new TextDecoder().decode(bytes)).sort();

async function twoSessions() {
  const db = freshDatabase();
  for (const id of ['one', 'two']) {
    const recording = await new Recording().create('shared.txt', 'both');
    await recording.create('own.txt', id);
    await recording.put('orphan');
    await recording.store(db, id);
  }
  return db;
}

test('frees what nothing refers to, and keeps what a log or a draft names', async () => {
  const db = await twoSessions();
  const draft = new Recording();
  await db.values.put({ key: 'draft:one', value: { images: [{ hash: await draft.put('attached') }] } });
  await draft.store(db, 'three');
  expect(await freeContent(db, idle)).toEqual({ files: 1, bytes: 'orphan'.length });
  expect(await stored(db)).toEqual(['attached', 'both', 'one', 'two']);
});

test('frees nothing while a run is under way, or when one begins meanwhile', async () => {
  const db = await twoSessions();
  expect(await freeContent(db, running)).toBeUndefined();
  const beginsJustAfter = async () => {
    await (await new Recording().create('again.txt', 'orphan')).store(db, 'new');
    return false;
  };
  expect(await freeContent(db, beginsJustAfter)).toBeUndefined();
  expect(await stored(db)).toContain('orphan');
});

test('a deleted session takes its log, its draft and its own content with it', async () => {
  const db = await twoSessions();
  await db.values.put({ key: 'draft:one', value: 'unsent' });
  await freeDeleted(db, idle, await deleteLog(db, 'one'));
  expect(await stored(db)).toEqual(['both', 'orphan', 'two']);
  expect(new Set((await db.events.toArray()).map(({ session }) => session))).toEqual(new Set(['two']));
  expect([await db.sessions.toCollection().primaryKeys(), await db.values.count()]).toEqual([['two'], 0]);
});

test('deleted during another session’s run, its content goes once that is over', async () => {
  const db = await twoSessions();
  await freeDeleted(db, running, await deleteLog(db, 'one'));
  expect(await stored(db)).toContain('one');
  await freeDeleted(db, idle);
  expect(await stored(db)).toEqual(['both', 'orphan', 'two']);
});
