// The fixtures were made by version 1 of the app with a scripted model. They stand for what users have: never remake them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Event, FORMAT_VERSION } from '../../src/agent/log/events.ts';
import { fold } from '../../src/agent/log/fold.ts';
import { summaryOf } from '../../src/agent/log/views.ts';
import { changesAfter } from '../../src/agent/rewind/file-history.ts';
import { Settings } from '../../src/agent/settings/schema.ts';
import { readBlob, readEvents } from '../../src/db/log-store.ts';
import { bytesOfLink } from '../../src/share/link.ts';
import { latestRequest } from '../../src/share/moments.ts';
import { unpack } from '../../src/share/pack.ts';
import { restore } from './backups.ts';

const fixture = (name: string) => readFileSync(new URL(`fixtures/version-1.${name}`, import.meta.url));
const stored: unknown[] = fixture('jsonl')
  .toString()
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const FIXED_SUM = 'export const sum = (a, b) => a + b;\n';

const fixedSumIn = (log: Event[]) => changesAfter(log, 0).find(({ path }) => path === 'sum.js')?.after ?? '';

test('the published JSON Schema is that of the events', async () => {
  const title = `An event of AX Copilot, format version ${FORMAT_VERSION}`;
  const schema = { title, ...z.toJSONSchema(Event, { io: 'input', reused: 'ref' }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../docs/events.schema.json');
});

test('the docs name the version and every type of event', () => {
  const docs = readFileSync(new URL('../../docs/events.md', import.meta.url), 'utf8');
  expect(docs).toContain(`**version ${FORMAT_VERSION}**`);
  expect(Event.options.map(({ shape }) => shape.type.value).filter((type) => !docs.includes(`\`${type}\``))).toEqual(
    [],
  );
});

test('a log of version 1 opens whole, and comes to the state that it had', () => {
  const log = stored.map((event) => Event.parse(event));
  expect(log).toEqual(stored);
  expect(summaryOf('sample', fold(log))).toMatchObject({
    title: '합계 고치기',
    status: 'idle',
    ended: { verdict: 'verified' },
    steps: [{ content: 'Fix the sum', status: 'completed' }],
  });
  expect(
    latestRequest(
      log.slice(
        0,
        log.findIndex(({ type }) => type === 'run-ended'),
      ),
    )?.request.messages.at(-1),
  ).toMatchObject({ role: 'tool' });
});

test('a backup of version 1 restores its session, contents, folder and settings', async () => {
  const { db, outcome, settings, disk } = await restore(new Blob([fixture('axbackup')]));
  const [session = ''] = await db.sessions.toCollection().primaryKeys();
  const log = await readEvents(db, session);
  expect([outcome, log]).toEqual([{ sessions: 1, folders: 1 }, stored]);
  expect(new TextDecoder().decode(await readBlob(db, fixedSumIn(log)))).toBe(FIXED_SUM);
  expect(disk.text('메모/a.txt')).toBe('메모');
  expect(settings.map((value) => Settings.parse(value).models[0]?.id)).toEqual(['scripted']);
});

test.each([
  ['link', undefined],
  ['sealed.link', '열려라'],
])('a %s of version 1 opens', async (name, passphrase) => {
  const [, rest = ''] = fixture(name).toString().split('#/shared/');
  const { events, contents } = await unpack(bytesOfLink(rest), passphrase);
  expect([events.length, contents[fixedSumIn(events)]]).toEqual([stored.length, { text: FIXED_SUM }]);
});
