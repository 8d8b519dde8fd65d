import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { App } from '../driver/app.ts';
import { DIST } from '../driver/host.ts';
import { bash, openApp, read, say, write } from '../driver/index.ts';
import type { Reply } from '../driver/replies.ts';

const done = say('Done.');

const installed = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

/** Plays one run, and gives its last tool result. */
async function run(app: App, ...calls: Reply[]) {
  const first = app.model.requests.length;
  app.model.script = (_, index) => calls[index - first] ?? done;
  await app.send();
  return app.model.results().at(-1);
}

async function restartWithoutHost(app: App) {
  await app.page.context().close();
  await app.host.stop();
  await app.start();
}

const mistyped = { 'a.ts': 'const a: number = "text";\n', 'tsconfig.json': '{}' };

test('with its host gone, the app starts, shows an old session, and runs code, even what it used before it was cached', async () => {
  const app = await openApp({ files: mistyped, hosted: { 'sw.js': null } });
  await run(app, bash('tsc --noEmit'));
  app.host.files.delete('sw.js');
  await app.page.reload();
  await installed(app.page);
  await restartWithoutHost(app);
  await app.page.getByText('Done.').waitFor();
  expect(await run(app, bash('node -p "6 * 7" | sed s/^/is-/; tsc --noEmit'))).toMatch(/is-42.*TS2322/s);
});

test('a heavy part is fetched on first use and not before, and is then there offline', async () => {
  const app = await openApp({ files: mistyped, offline: true });
  await installed(app.page);
  expect(app.host.asked.filter((path) => /pyodide|typescript/i.test(path))).toEqual([]);
  expect(await run(app, bash('tsc --noEmit'))).toContain('TS2322');
  await restartWithoutHost(app);
  expect(await run(app, bash('tsc --noEmit'))).toContain('TS2322');
});

test('“Make everything available offline” brings the parts that were never used', async () => {
  const app = await openApp({ offline: true });
  await app.page.goto(`${app.host.url}#/storage`);
  await app.page.getByRole('button', { name: 'Make everything available offline' }).click();
  await app.page.getByText('Everything is available offline.').waitFor({ timeout: 180_000 });
  await restartWithoutHost(app);
  for (const name of ['a.docx', 'a.pdf', 'a.hwpx'])
    expect(await run(app, write(name, '# 보고서'), read(name))).toContain('보고서');
  expect(await run(app, bash('python3 -c "import openpyxl; print(6 * 7)"'))).toContain('42');
});

test('an edit to policy.json applies at the next start, though the app is cached', async () => {
  const app = await openApp({ offline: true });
  await installed(app.page);
  app.host.files.set('policy.json', '{"sharing": false}');
  await app.start();
  await expect(app.ax.shareLink(app.session)).rejects.toThrow('policy');
});

/** A new version: another page and service worker, and none of the old scripts. */
function deploy({ host }: App, version: string) {
  const worker = readFileSync(join(DIST, 'sw.js'), 'utf8');
  const page = readFileSync(join(DIST, 'index.html'), 'utf8');
  host.files.set('sw.js', worker.replace(/"\w+"(?=,"url":"index\.html")/, `"${version}"`));
  host.files.set('index.html', page.replace('<body', `<body data-version="${version}"`));
  for (const [, path = ''] of worker.matchAll(/"url":"([^"]+\.js)"/g)) host.files.set(path, null);
  host.fallsBackToIndex = true;
}

const lookForUpdate = (page: Page) =>
  page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

const htmlCachedAsScript = (page: Page) =>
  page.evaluate(async () => {
    const wrong: string[] = [];
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys()) {
        const type = (await cache.match(request))?.headers.get('content-type');
        if (type === 'text/html' && !request.url.includes('.html')) wrong.push(request.url);
      }
    }
    return wrong;
  });

test('a deployment in mid-run leaves the run alone, is offered when every tab is idle, and caches no HTML as a script', async () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const app = await openApp({
    offline: true,
    script: [{ ...bash('node -p "6 * 7"'), stream }, bash('tsc --version'), done],
  });
  await installed(app.page);
  const running = app.send();
  await app.model.asked(1);

  deploy(app, 'next');
  const idleTab = await app.newTab(app.host.url);
  await lookForUpdate(idleTab);
  await expect
    .poll(() => idleTab.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
    .toBe(true);
  const update = idleTab.getByRole('button', { name: 'Update', exact: true });
  await expect(update.waitFor({ timeout: 2000 })).rejects.toThrow('Timeout');

  stream.end();
  expect(await running).toMatchObject({ state: 'ended' });
  expect(app.model.results()[0]).toContain('42');
  expect(await htmlCachedAsScript(app.page)).toEqual([]);

  await update.click();
  for (const tab of [idleTab, app.page]) await tab.locator('body[data-version=next]').waitFor();
  await app.page.getByText('Done.').waitFor();
});
