import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type BackupOptions, backupStream } from '../../src/backup/write.ts';
import type { Database } from '../../src/db/database.ts';
import { freshDatabase, Recording } from '../share/logs.ts';
import { restore } from './backups.ts';

const model = { id: 'm', api: 'openai-chat', baseUrl: 'https://llm.example/v1', name: 'm', apiKey: 'office-key' };
const settings = { models: [{ ...model, headers: { 'X-Team': 'sales', Authorization: 'Bearer gateway-token' } }] };

const backupOf = (db: Database, options: BackupOptions = {}) => new Response(backupStream(db, options)).blob();
const rowsOf = (db: Database) => Promise.all([db.sessions, db.events, db.blobs].map((table) => table.toArray()));
const textOf = async (backup: Blob) => gunzipSync(await backup.arrayBuffer()).toString();

async function filled() {
  const db = freshDatabase();
  const recording = await new Recording().user('매출 정리').create('a.bin', Uint8Array.of(0, 255, 10));
  await recording.store(db, 'one');
  await db.values.bulkPut([
    { key: 'settings', value: settings },
    { key: 'draft:one', value: 'unsent' },
    { key: 'mcp-credentials:https://wiki.example', value: { token: 'sign-in-token' } },
    { key: 'policy', value: '{}' },
    { key: 'trust:workspace', value: { trusted: true } },
  ]);
  return { db, recording };
}

test('a backup brings back every session, content and draft, and neither the policy nor trust', async () => {
  const { db, recording } = await filled();
  for (let turn = 0; turn < 600; turn++) recording.reply(`Reply ${turn}`);
  await recording.store(db, 'long');
  const restored = await restore(await backupOf(db));
  expect(restored.outcome).toEqual({ sessions: 2, folders: 0 });
  expect(await rowsOf(restored.db)).toEqual(await rowsOf(db));
  expect(await restored.db.values.toArray()).toEqual([{ key: 'draft:one', value: 'unsent' }]);
});

test('keys are in it only when asked for', async () => {
  const { db } = await filled();
  const plain = await textOf(await backupOf(db));
  expect(plain).not.toMatch(/office-key|gateway-token|sign-in-token/);
  expect(plain).toMatch(/llm\.example.*sales/);
  expect((await restore(await backupOf(db, { keys: true }))).settings).toEqual([settings]);
});

test('restoring never overwrites: an older log is skipped, and one with more becomes a second session, once', async () => {
  const { db, recording } = await filled();
  const older = await backupOf(db);
  await recording.reply('Later').store(db, 'one');
  const newer = await backupOf(db);
  const before = await rowsOf(db);
  expect((await restore(older, db)).outcome).toEqual({ sessions: 0, folders: 0 });
  expect(await rowsOf(db)).toEqual(before);

  const other = (await restore(older)).db;
  await restore(newer, other);
  await restore(newer, other);
  expect((await other.sessions.toArray()).map(({ seq }) => seq - recording.events.length)).toEqual([-1, 0]);
});

test('a backup cut at any point is refused, and changes nothing', async () => {
  const backup = await backupOf((await filled()).db);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: backup.size - 1 }), async (size) => {
      const { db, outcome } = await restore(backup.slice(0, size));
      expect([outcome, await rowsOf(db)]).toEqual([{ problem: 'damaged' }, [[], [], []]]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('another kind of file, or a newer version’s, is named as such', async () => {
  const text = await textOf(await backupOf((await filled()).db));
  const newer = new Blob([gzipSync(text.replace('"version":1', '"version":99'))]);
  expect((await restore(newer)).outcome).toEqual({ problem: 'newer' });
  expect((await restore(new Blob(['a,b\n1,2\n']))).outcome).toEqual({ problem: 'foreign' });
});

test('an edited backup cannot plant a policy', async () => {
  const text = await textOf(await backupOf((await filled()).db));
  const { db } = await restore(new Blob([gzipSync(text.replace('draft:one', 'policy'))]));
  expect([await db.sessions.count(), await db.values.count()]).toEqual([1, 0]);
});
