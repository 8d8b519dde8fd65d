import { expect, test } from 'vitest';
import { openDatabase } from '../../src/db/database.ts';
import { readBlob, writeCommit } from '../../src/db/log-store.ts';

const commitOf = (seq: number, blobs = new Map()) => ({
  events: [{ seq, at: 0, type: 'run-resumed' }],
  blobs,
  summary: { id: 'session', seq },
});

test('a log does not go on without its start after the site’s data was cleared', async () => {
  const db = openDatabase(crypto.randomUUID());
  for (const seq of [1, 2]) await writeCommit(db, commitOf(seq));
  await db.delete({ disableAutoOpen: false });
  await expect(writeCommit(db, commitOf(3))).rejects.toThrow('was cleared');
  expect([await db.events.count(), await db.sessions.count()]).toEqual([0, 0]);
});

test('content is stored without the rest of the buffer that it was cut from', async () => {
  const db = openDatabase(crypto.randomUUID());
  await writeCommit(db, commitOf(1, new Map([['hash', new Uint8Array(1000).subarray(5, 8)]])));
  expect((await readBlob(db, 'hash')).buffer.byteLength).toBe(3);
});
