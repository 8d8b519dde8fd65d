import { expect, test } from 'vitest';
import type { Summary } from '../../src/agent/log/summary.ts';
import { openDatabase } from '../../src/db/database.ts';
import { commandIn, completed, mentionOf, type Token, tokenAt } from '../../src/ui/composer/completion.ts';
import { draftApi } from '../../src/worker/api/drafts.ts';
import { log, said } from './logs.ts';

const atEnd = (text: string) => tokenAt(text, text.length);

test('a slash completes only at the start, and an at sign not inside a mail address', () => {
  expect(atEnd('/com')).toMatchObject({ mark: '/', query: 'com' });
  expect(atEnd('이거 @보고')).toMatchObject({ mark: '@', query: '보고', start: 3 });
  expect(atEnd('@"주간 보')).toMatchObject({ query: '주간 보' });
  for (const text of ['a /b', '/usr/bin', 'kim@example', '@a.js ', '@"a b" ']) expect(atEnd(text)).toBeUndefined();
});

test('a completion keeps the rest of the text, and quotes a name with spaces', () => {
  const text = 'Read @rep please';
  expect(completed(text, tokenAt(text, 9) as Token, mentionOf('my report.docx'))).toEqual({
    text: 'Read @"my report.docx" please',
    caret: 23,
  });
});

test('a path is no command', () => {
  expect(commandIn('/plan Add it.\nWith tests.')).toEqual({ name: 'plan', argument: 'Add it.\nWith tests.' });
  expect(commandIn('/tmp/out.txt is wrong')).toBeUndefined();
});

test('a draft is kept by session, and an empty one leaves nothing behind', async () => {
  const db = openDatabase(crypto.randomUUID());
  const drafts = draftApi({ db });
  await drafts.saveDraft('a', { text: '초안', images: [] });
  expect([(await drafts.draft('a')).text, (await drafts.draft('b')).text]).toEqual(['초안', '']);
  await drafts.saveDraft('a', { text: '', images: [] });
  expect(await db.values.count()).toBe(0);
});

test('recent prompts come from this session first, then from its folder, and from no other', async () => {
  const db = openDatabase(crypto.randomUUID());
  const sessions = { old: ['w', 'one', 'two'], later: ['w', 'two', 'three'], elsewhere: ['x', 'four'] };
  for (const [updatedAt, [session, [workspace, ...prompts]]] of Object.entries(sessions).entries()) {
    await db.sessions.put({ id: session, workspace, updatedAt } as Summary);
    await db.events.bulkPut(log(prompts.map(said)).map((event) => ({ session, seq: event.seq, event })));
  }
  expect(await draftApi({ db }).recentPrompts('old')).toEqual(['two', 'one', 'three']);
});
