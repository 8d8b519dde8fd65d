import { expect, test, vi } from 'vitest';
import { call, openApp, say, write } from '../driver/index.ts';
import { serve } from '../driver/loopback.ts';
import { listener } from '../settings/services.ts';

const done = say('Done.');
const tryFetch = (url: string) =>
  fetch(url, { mode: 'no-cors' }).then(
    () => 'reached',
    () => 'refused',
  );

/** A server that no setting names. */
async function outsider() {
  const reached = vi.fn(({ response }) => response.end('outside'));
  return { reached, ...(await listener(reached, serve)) };
}

test('the browser refuses an unlisted origin to the page and to every worker, on the first visit and offline', async () => {
  const outside = await outsider();
  const app = await openApp({ script: [done], offline: true });
  async function expectLocked() {
    expect(await app.send()).toMatchObject({ verdict: 'answered' });
    const workers = app.page.workers();
    const relays = await Promise.all(workers.map((worker) => worker.evaluate(tryFetch, app.model.origin)));
    expect(relays.filter((outcome) => outcome === 'reached')).toHaveLength(1);
    for (const place of [app.page, ...workers]) expect(await place.evaluate(tryFetch, outside.origin)).toBe('refused');
  }
  await expectLocked();
  await app.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await app.host.stop();
  await app.page.reload();
  await app.page.waitForFunction(() => 'ax' in window);
  await expectLocked();
  expect(outside.reached).not.toHaveBeenCalled();
});

test('links, forms, windows, navigation, prefetch and WebRTC lead nowhere', async () => {
  const outside = await outsider();
  const app = await openApp({ script: [done] });
  const { page, url } = app;
  const left = await page.evaluate(async (href) => {
    const add = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, fields: object) =>
      document.body.appendChild(Object.assign(document.createElement(tag), fields));
    const settled = (element: HTMLElement) =>
      new Promise((resolve) => {
        element.onload = element.onerror = resolve;
      });
    await Promise.all([add('link', { rel: 'preload', as: 'script', href }), add('img', { src: href })].map(settled));
    add('link', { rel: 'prefetch', href });
    add('a', { href, target: '_blank' }).click();
    add('form', { action: href }).submit();
    location.href = href;
    return [window.open(href), typeof RTCPeerConnection];
  }, outside.origin);
  expect(left).toEqual([null, 'undefined']);
  // A whole run later, any request that had been let through would have arrived.
  await app.send();
  expect([
    page.url(),
    page
      .context()
      .pages()
      .filter((each) => each.url().startsWith(outside.origin)),
  ]).toEqual([url, []]);
  expect(outside.reached).not.toHaveBeenCalled();
});

test('a hook’s request carries no cookie or referrer, follows no redirect, and shows in the Network panel', async () => {
  const outside = await outsider();
  const headers: object[] = [];
  const audit = await listener(
    ({ request, response }) =>
      headers.push(request.headers) && response.writeHead(307, { location: outside.origin }).end(),
  );
  const hooks = { PostToolUse: [{ hooks: [{ type: 'http' as const, url: `${audit.origin}/events?key=hidden` }] }] };
  const app = await openApp({ settings: { hooks }, script: [write('a.txt', 'a'), done] });
  await app.page.context().addCookies([{ name: 'login', value: '1', url: audit.origin }]);
  await app.send();
  expect(JSON.stringify(await app.events())).toContain('answered with a redirect');
  expect(headers.flatMap(Object.keys).filter((name) => /cookie|referer/.test(name))).toEqual([]);
  expect([headers.length, outside.reached.mock.calls]).toEqual([1, []]);
  await app.page.goto(`${app.host.url}#/settings/network`);
  await app.page.getByRole('row', { name: `${audit.origin}/events Hook 1 1 failed` }).waitFor();
});

test('WebFetch follows a redirect within its site, and none to another', async () => {
  const outside = await outsider();
  const targets: Record<string, string> = { '/old': '/new', '/away': outside.origin.replace('127.0.0.1', 'localhost') };
  const site = await listener(({ request: { url = '' }, response }) =>
    url in targets
      ? response.writeHead(302, { location: targets[url] }).end()
      : response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>New page</h1>'),
  );
  const app = await openApp({
    settings: {
      mode: 'external',
      permissions: { allow: ['WebFetch(domain:127.0.0.1)'], deny: ['WebFetch(domain:localhost)'] },
    },
    script: [
      ...[`${site.origin}/old`, `${site.origin}/away`, targets['/away']].map((url) => call('WebFetch', { url })),
      done,
    ],
  });
  await app.send();
  expect(app.model.results()).toEqual([
    'New page',
    expect.stringContaining('redirects to another site'),
    expect.stringContaining('domain:localhost'),
  ]);
  expect(outside.reached).not.toHaveBeenCalled();
});

test('an administrator’s edit applies at the next start, and a broken policy stops runs', async () => {
  const app = await openApp({ script: [done] });
  for (const [policy, reason] of [
    ['{"allowedOrigins": ["https://llm.example"]}', 'policy does not allow'],
    ['{"mode": ', 'policy.json'],
  ] as const) {
    app.host.files.set('policy.json', policy);
    await app.page.reload();
    await app.page.waitForFunction(() => 'ax' in window);
    expect(await app.send()).toMatchObject({ verdict: 'error', reason: expect.stringContaining(reason) });
  }
  await app.page.getByText('Runs are stopped until this is mended').waitFor();
  expect(app.model.requests).toEqual([]);
});
