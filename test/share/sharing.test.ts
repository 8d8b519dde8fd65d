import { marked } from 'marked';
import { expect, test } from 'vitest';
import { resolveSettings, type SettingsSources } from '../../src/agent/settings/resolve.ts';
import { writeDocument } from '../../src/documents/index.ts';
import { markdownOf } from '../../src/share/export.ts';
import { bytesOfLink } from '../../src/share/link.ts';
import { latestRequest } from '../../src/share/moments.ts';
import { unpack } from '../../src/share/pack.ts';
import { sharingApi } from '../../src/worker/api/sharing.ts';
import type { SettingsStore } from '../../src/worker/services.ts';
import { freshDatabase, Recording } from './logs.ts';

const KEY = 'office-gateway-key';
const TOKEN = `ghp_${'Zq7Xw2Lm9Kd4'.repeat(3)}`;
const user = { models: [{ id: 'm', api: 'openai-chat', baseUrl: 'https://llm.example/v1', name: 'm', apiKey: KEY }] };

async function sharing(recording: Recording, sources: SettingsSources = {}) {
  const db = freshDatabase();
  await recording.store(db, 's');
  const settings = { refresh: async () => resolveSettings({ user, ...sources }) } as SettingsStore;
  const api = sharingApi({ db, settings, baseUrl: 'https://ax.example/' });
  const opened = async (options?: Parameters<typeof api.shareLink>[1]) =>
    unpack(bytesOfLink((await api.shareLink('s', options)).replace('https://ax.example/#/shared/', '')));
  return { api, opened, sent: async (...args: Parameters<typeof opened>) => JSON.stringify(await opened(...args)) };
}

test('a link holds the conversation and the files, less the secrets in either', async () => {
  const recording = new Recording().user(`Use ${KEY}`).call('Read', { file_path: 'a' }, TOKEN);
  await recording.create('plain.txt', `key ${KEY}`);
  await recording.create('wide.txt', new Uint8Array(Buffer.from(`\uFEFF넓은 ${TOKEN}`, 'utf16le')));
  await recording.create('report.docx', await writeDocument('report.docx', `보고서 ${TOKEN}`));
  await recording.create('program.bin', new TextEncoder().encode(`\0${TOKEN}`));
  const { opened, api } = await sharing(recording);

  const session = await opened();
  expect(session.events.map(({ type }) => type)).toEqual(recording.events.map(({ type }) => type));
  expect(Object.values(session.contents)).toEqual([
    { text: 'key [redacted]' },
    { text: '넓은 [redacted]' },
    { text: expect.stringMatching(/^보고서 \[redacted]/) },
  ]);
  for (const hidden of [KEY, TOKEN, ...recording.contents.keys()])
    expect(JSON.stringify(session)).not.toContain(hidden);
  expect((await api.previewShare('s')).secrets).toBe(2);
});

test('without contents, the words and the file names remain', async () => {
  const recording = new Recording()
    .user('Tidy up')
    .add({ type: 'context-added', source: 'mention', text: 'PRIVATE mention' })
    .call('Read', { file_path: 'pay.csv' }, 'PRIVATE result')
    .call('Edit', { file_path: 'pay.csv', old_string: 'PRIVATE old', new_string: 'PRIVATE new' }, '')
    .call('Bash', { command: 'cat > b <<E\nPRIVATE document\nE' }, 'PRIVATE output')
    .reply('Tidied');
  await recording.create('made.txt', 'PRIVATE file');
  const sent = await (await sharing(recording)).sent({ contents: false });
  expect(sent).not.toContain('PRIVATE');
  for (const kept of ['Tidy up', 'Tidied', 'pay.csv', 'made.txt', 'cat > b']) expect(sent).toContain(kept);
});

test('a message that was taken back, and a read that was refused, are not sent', async () => {
  const recording = new Recording().add(
    { type: 'message-queued', id: 'q', text: 'UNSEEN message' },
    { type: 'message-withdrawn', id: 'q' },
    { type: 'call-staged', call: 'c', changes: [], result: { text: 'UNSEEN file' } },
  );
  expect(await (await sharing(recording)).sent()).not.toContain('UNSEEN');
});

test('pictures go only when asked for', async () => {
  const recording = new Recording();
  const images = [{ hash: await recording.put('picture'), mediaType: 'image/png' }];
  const { opened } = await sharing(recording.add({ type: 'user-said', id: 'a', text: 'Look', images }));
  expect((await opened()).contents).toEqual({});
  expect(Object.values((await opened({ images: true })).contents)).toEqual([{ image: btoa('picture') }]);
});

test('a policy that switches sharing off, or cannot be read, stops it', async () => {
  const off = await sharing(new Recording(), { policy: '{"sharing": false}' });
  await expect(off.api.shareLink('s')).rejects.toThrow('switched off by the administrator’s policy');
  const unread = await sharing(new Recording(), { policy: '{"sharing": fa' });
  await expect(unread.api.previewShare('s')).rejects.toThrow(/policy/);
});

test('a link that no browser would open is refused, with what to do', async () => {
  const recording = new Recording();
  const noise = () => Array.from({ length: 50_000 }, () => crypto.randomUUID()).join(' ');
  await recording.create('a.txt', noise());
  await recording.create('b.txt', noise());
  await expect((await sharing(recording)).api.shareLink('s')).rejects.toThrow('share a file');
});

test('in Markdown an output cannot break out of its block, and rewound turns are gone', () => {
  const recording = new Recording().user('Show it').call('Bash', { command: 'cat a.md' }, '```\n# Not a heading');
  const to = recording.events.length;
  recording.user('Rewound').add({ type: 'rewound', to, conversation: true, files: true });
  const blocks = marked.lexer(markdownOf(recording.events, { user: 'User', agent: 'Agent', verdict: 'Verdict' }));
  const texts = (kind: string) => blocks.flatMap((block) => (block.type === kind && 'text' in block ? block.text : []));
  expect(texts('heading')).toEqual(['Show it', 'User', 'Agent']);
  expect(texts('code')).toEqual(['cat a.md', '```\n# Not a heading']);
});

test('a replay’s request is the one that the latest reply answered', () => {
  const { events } = new Recording().user('First').reply('One').user('Second').reply('Two').user('Third');
  const texts = (upTo: number) => latestRequest(events.slice(0, upTo))?.request.messages.map(({ text }) => text);
  expect([texts(3), texts(4), texts(events.length)]).toEqual([undefined, ['First'], ['First', 'One', 'Second']]);
});
