import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer, { type Page } from 'puppeteer-core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { App, type AppOptions } from '../driver/app.ts';
import { DIST } from '../driver/host.ts';
import { serve } from '../driver/loopback.ts';
import { callInPage, remoteApi } from '../driver/remote-api.ts';
import { bash, edit, read, say, write } from '../driver/replies.ts';
import { tinyModel } from '../driver/tiny-model.ts';
import { listener } from '../settings/services.ts';

const onPath = (name: string) => process.env.PATH?.split(delimiter).map((directory) => join(directory, name)) ?? [];
const executablePath = process.env.FIREFOX ?? ['firefox-esr', 'firefox'].flatMap(onPath).find(existsSync);

/** The app's host and scripted model, in a stock Firefox, which Playwright cannot drive. */
async function openInFirefox(options: AppOptions) {
  const policy = (origin: string) => ({
    models: [{ id: 'a', api: 'openai-chat', baseUrl: `${origin}/v1`, name: 'a' }],
  });
  const app = await App.create({ policy, ...options });
  onTestFinished(() => app.close());
  const extraPrefsFirefox = { 'intl.accept_languages': 'en-US' };
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox, timeout: 120_000 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1360, height: 860 });
  const errors: string[] = [];
  // zod tries eval once, and Firefox reports the refusal though it is caught.
  page.on('pageerror', (error) => `${error}`.includes('blocked a JavaScript eval') || errors.push(`${error}`));
  await page.goto(app.host.url);
  await page.waitForFunction(() => 'ax' in window);
  const ax = remoteApi((method, args) => page.evaluate(callInPage, [method, args] as const));
  return { page, ax, errors, host: app.host, model: app.model };
}

const shown = (page: Page, selector: string, text: string) => page.locator(`${selector}::-p-text(${text})`);

describe.skipIf(!executablePath)('in Firefox', () => {
  test('the on-device engine loads a model, and holds its call to the grammar', async () => {
    const { bytes, sha256 } = tinyModel();
    const models = [{ id: 'tiny', api: 'on-device', name: 'tiny', sha256, url: 'tiny.gguf' }];
    const { ax, host } = await openInFirefox({ policy: () => ({ models, disabledTools: ['Bash', 'Edit', 'Write'] }) });
    host.files.set('tiny.gguf', ({ response }) => response.end(bytes));
    const session = await ax.createSession(await ax.openSample());
    expect(await ax.send(session, 'Go.')).toMatchObject({ verdict: 'answered' });
    const reply = (await ax.events(session)).find((event) => event.type === 'model-replied');
    expect(reply?.calls).toMatchObject([{ name: expect.stringMatching(/^(Read|Glob|Grep)$/) }]);
  });

  test('the sample is fixed and verified, stays so offline, and its link replays it', async () => {
    const script = [
      bash('npm test'),
      edit('src/invoice.js', 'price + item', 'price * item'),
      say('Fixed the amount.'),
      bash('mkdir out && mv README.md out/ && grep -c "price \\* item" src/invoice.js && ls out'),
      write('보고서.docx', '# 보고서'),
      read('보고서.docx'),
      say('Done.'),
    ];
    const { page, ax, host, model, errors } = await openInFirefox({ script });
    await shown(page, 'button', 'Run the tests').click();
    await page.locator('button.option').click();
    await shown(page, 'article ', 'Verified').wait();
    const session = page.url().split('/').at(-1) ?? '';

    await ax.setMode(session, 'acceptEdits');
    await page.reload();
    await shown(page, 'article ', 'Verified').wait();
    expect(await ax.send(session, 'Go on.')).toMatchObject({ verdict: 'verified' });
    expect(model.results().slice(2)).toEqual([
      expect.stringMatching(/1\s+README.md/),
      expect.any(String),
      expect.stringContaining('# 보고서'),
    ]);

    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    const link = await ax.shareLink(session);
    const stranger = await (await page.browser().createBrowserContext()).newPage();
    await stranger.goto(link);
    await shown(stranger, '.replay ', 'Fixed the amount.').wait();

    await host.stop();
    await page.reload();
    await shown(page, 'article ', 'Verified').wait();
    model.script = [say('Still here.')];
    expect(await ax.send(session, 'Hello?')).toMatchObject({ verdict: 'answered' });
    expect(errors).toEqual([]);
  });

  test('the page, the agent’s worker, the relay and the sandbox are refused an unlisted origin', async () => {
    const reached = vi.fn(({ response }) => response.end('outside'));
    const { origin } = await listener(reached, serve);
    const attempt = `fetch('${origin}', { mode: 'no-cors' }).then(() => 'reached', () => 'refused')`;
    // Firefox's driver cannot run code in a worker, so each script is served with the attempt at its head.
    const headed = (path: string, head: string) => [path, `${head};\n${readFileSync(join(DIST, path), 'utf8')}`];
    const workers = readdirSync(join(DIST, 'assets')).filter((name) => /^(main|relay-worker)-/.test(name));
    const hosted = Object.fromEntries([
      ['sw.js', ''],
      headed('sandbox/programs.js', `Object.attempt = ${attempt}`),
      ...workers.map((name) =>
        headed(
          `assets/${name}`,
          `{ const channel = new BroadcastChannel('lock'), outcome = ${attempt};
             channel.onmessage = async ({ data }) => data === '?' && channel.postMessage([self.name, await outcome]); }`,
        ),
      ),
    ]);
    const script = [bash('node -e "Object.attempt.then(console.log)"'), say('Done.')];
    const { page, ax, model } = await openInFirefox({ hosted, script });
    await ax.send(await ax.createSession(await ax.openSample()), 'Try.');
    expect(model.results()).toEqual([expect.stringContaining('refused')]);

    const outcomes = await page.evaluateHandle(() => {
      const heard: string[][] = [];
      const channel = new BroadcastChannel('lock');
      channel.onmessage = ({ data }) => heard.push(data);
      channel.postMessage('?');
      return heard;
    });
    await expect
      .poll(async () => (await outcomes.jsonValue()).sort())
      .toEqual([
        ['agent', 'refused'],
        ['relay', 'refused'],
      ]);
    expect(await page.evaluate(attempt)).toBe('refused');

    const address = page.url();
    const left = await page.evaluate((href) => {
      const add = (tag: string, fields: object) =>
        document.body.appendChild(Object.assign(document.createElement(tag), fields));
      add('img', { src: href });
      add('link', { rel: 'prefetch', href });
      add('a', { href, target: '_blank' }).click();
      // Firefox refuses by throwing.
      Promise.try(() => (add('form', { action: href }) as HTMLFormElement).submit()).catch(() => {});
      location.href = href;
      return [window.open(href), typeof RTCPeerConnection];
    }, origin);
    // A whole run later, any request that had been let through would have arrived.
    await ax.send(await ax.createSession(await ax.openSample()), 'Again.');
    expect([left, page.url(), reached.mock.calls.map(([{ request }]) => request.headers)]).toEqual([
      [null, 'undefined'],
      address,
      [],
    ]);
  });
});
