import { expect, onTestFinished, test } from 'vitest';
import type { App } from '../driver/app.ts';
import { bash, openApp, say } from '../driver/index.ts';
import { type Exchange, serveAcrossOrigins } from '../driver/loopback.ts';
import { tinyModel } from '../driver/tiny-model.ts';

const { bytes, sha256 } = tinyModel();
const tiny = { id: 'tiny', api: 'on-device', name: 'tiny', sha256 } as const;
const disabledTools = ['Bash', 'Edit', 'Write'];

const replies = async (app: App) => (await app.events()).filter((event) => event.type === 'model-replied');

async function addFile(app: App, name: string, buffer: Buffer) {
  const chooser = app.page.waitForEvent('filechooser');
  await app.page.getByRole('button', { name: 'Use a GGUF file…' }).click();
  await (await chooser).setFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

test('a model from a file makes well-formed calls with random weights, reuses its cache, and works with the host gone', async () => {
  const app = await openApp({ offline: true, settings: { models: [], disabledTools } });
  await app.page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await app.page.goto(`${app.host.url}#/settings/models`);
  await app.page.getByRole('button', { name: 'Use this device' }).click();
  await app.page.getByText(/Downloads .* GB from huggingface.co, once, under the Apache-2.0 licence/).waitFor();
  await addFile(app, 'notes.gguf', Buffer.from('words'));
  await app.page.getByText('That is not a model file.').waitFor();
  await addFile(app, 'half.gguf', bytes.subarray(0, bytes.length / 2));
  await app.page.getByText('The model could not be loaded.').waitFor();
  await addFile(app, 'tiny.gguf', bytes);
  await app.page.getByRole('article', { name: 'tiny' }).waitFor();
  expect((await app.ax.deviceStatus()).stored).toMatchObject([{ name: 'tiny', sha256 }]);

  await app.page.context().close();
  await app.host.stop();
  await app.start();
  expect(await app.page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(await app.send()).toMatchObject({ verdict: 'answered' });
  const [first, second] = await replies(app);
  expect(first?.calls).toEqual([
    { id: expect.any(String), name: expect.stringMatching(/^(Read|Glob|Grep)$/), input: expect.any(Object) },
  ]);
  expect(second?.text).toBe('K');
  expect(second?.usage?.cached).toBeGreaterThan(0.95 * (first?.usage?.input ?? Number.NaN));

  await app.page.goto(`${app.host.url}#/storage`);
  await app.page.getByRole('button', { name: 'Delete the file of tiny' }).click();
  await app.page.getByRole('button', { name: 'Delete', exact: true }).click();
  await app.page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await app.send()).toMatchObject({ verdict: 'error', reason: expect.stringContaining('not stored') });

  // The relay and the sandbox are frames, which an isolated page admits only with the right headers.
  app.model.script = [bash('node -p "6 * 7"'), say('Done.')];
  const server = { id: 'server', api: 'openai-chat', name: 'scripted', baseUrl: app.model.baseUrl } as const;
  await app.ax.updateSettings({ models: [server], disabledTools: [] });
  await app.send();
  expect(app.model.results().at(-1)).toContain('42');
  expect(app.errors).toEqual([]);
});

test('the administrator’s model is downloaded unasked, goes on after a kill, and opens its host to nothing else', async () => {
  const half = bytes.length / 2;
  const ranges: unknown[] = [];
  const store = await serveAcrossOrigins(({ request, response }: Exchange) => {
    ranges.push(request.headers.range);
    const from = Number(request.headers.range?.match(/\d+/));
    if (from) return response.writeHead(206).end(bytes.subarray(from));
    response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, half));
  });
  onTestFinished(store.stop);
  const models = [{ ...tiny, sha256: sha256.toUpperCase(), url: `${store.origin}/tiny.gguf` }];
  const app = await openApp({ policy: () => ({ models, disabledTools }), settings: { models: [] } });
  app.send().catch(() => {});
  await app.page.getByText('Downloading the model… 50%').waitFor();
  await app.start();
  expect(await app.resume()).toMatchObject({ verdict: 'answered' });
  expect(ranges).toEqual([undefined, `bytes=${half}-`]);
  expect((await app.ax.getSettings()).origins).toEqual([]);
});

test('a download that is not the promised file, or that the policy forbids, is refused and leaves nothing', async () => {
  const app = await openApp({ policy: () => ({ allowedOrigins: [] }), hosted: { 'tiny.gguf': 'GGUF, but another' } });
  const reasonWith = async (url: string) => {
    await app.ax.updateSettings({ models: [{ ...tiny, url }] });
    return Reflect.get(await app.send(), 'reason');
  };
  expect(await reasonWith('tiny.gguf')).toContain('SHA-256 differs');
  expect(await reasonWith('gone.gguf')).toContain('HTTP 404');
  expect(await reasonWith(`${app.model.origin}/tiny.gguf`)).toContain('policy does not allow');
  expect(await app.ax.deviceStatus()).toMatchObject({ offers: [], stored: [] });

  app.host.files.set('tiny.gguf', ({ response }) =>
    response.writeHead(200, { 'content-length': 2 ** 50 }).write('GGUF'),
  );
  expect(await reasonWith('tiny.gguf')).toContain('no room');
});

test('a stop or too long a request leaves the engine fit for the next', async () => {
  const app = await openApp({
    settings: { models: [{ ...tiny, url: 'tiny.gguf', contextTokens: 16384 }], disabledTools },
  });
  app.host.files.set('tiny.gguf', ({ response }) => response.end(bytes));
  const stopped = app.send('word '.repeat(2000));
  await app.page.getByText(/Reading the conversation… \d+%/).waitFor();
  await app.ax.cancel(app.session);
  expect(await stopped).toMatchObject({ verdict: 'cancelled' });
  await app.newSession();
  // It spends a token on each byte, far more than the loop expects.
  expect(await app.send('word '.repeat(4000))).toMatchObject({
    reason: expect.stringContaining('too long for the model'),
  });
  await app.newSession();
  expect(await app.send()).toMatchObject({ verdict: 'answered' });
});

test('a chat template that lists tools itself is handed them, in place of our own words', async () => {
  const padding = 2000;
  const lists = tinyModel(`{% if tools %}${'x'.repeat(padding)}{% endif %}{# <tool_call> #}`);
  const model = { ...tiny, sha256: lists.sha256, url: 'tiny.gguf' };
  const app = await openApp({ settings: { models: [model], disabledTools } });
  app.host.files.set('tiny.gguf', ({ response }) => response.end(lists.bytes));
  expect(await app.send()).toMatchObject({ verdict: 'answered' });
  // A token is a byte, and our words would take over a thousand.
  const rest = ((await replies(app))[0]?.usage?.input ?? 0) - padding;
  expect(rest).toBeGreaterThan(0);
  expect(rest).toBeLessThan(1000);
});
