import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listener, settingsServices } from '../settings/services.ts';

async function connected(handle: Parameters<typeof listener>[0]) {
  const [services, { origin }] = await Promise.all([settingsServices(), listener(handle)]);
  return { ...services, origin, fetch: services.network.fetcher([origin], 'model') };
}

test('a request goes through with its method, headers and body of any kind', async () => {
  const { fetch, origin, relays } = await connected(({ request, response, body }) =>
    response.writeHead(418, { 'x-seen': `${request.method} ${request.headers['x-key']}` }).end(body),
  );
  const init = { method: 'PUT', headers: { 'x-key': 'k' } };
  const response = await fetch(`${origin}/a`, { ...init, body: '한글' });
  expect([response.status, response.ok, response.url, response.headers.get('x-seen')]).toEqual([
    418,
    false,
    `${origin}/a`,
    'PUT k',
  ]);
  expect(await response.text()).toBe('한글');
  const form = await fetch(new Request(origin, { ...init, body: new URLSearchParams({ a: '1 2' }) }));
  expect(await form.text()).toBe('a=1+2');
  expect(relays.opened).toEqual([[origin]]);
});

test('an answer streams, and an abort ends it at the server', async () => {
  const answers: ServerResponse[] = [];
  const { fetch, origin } = await connected(({ response }) => answers.push(response) && response.write('first'));
  const stop = new AbortController();
  const reader = (await fetch(origin, { signal: stop.signal })).body?.getReader();
  expect(new TextDecoder().decode((await reader?.read())?.value)).toBe('first');
  const closed = Promise.all(answers.map((answer) => once(answer, 'close')));
  stop.abort(new Error('enough'));
  await expect(reader?.read()).rejects.toThrow('enough');
  await closed;
});

test('an answer far larger than the window of unread bytes arrives whole, and a broken one fails', async () => {
  const { fetch, origin } = await connected(({ request, response }) =>
    request.url === '/big' ? response.end(Buffer.alloc(9_000_000)) : response.write('part', () => response.destroy()),
  );
  expect((await (await fetch(`${origin}/big`)).arrayBuffer()).byteLength).toBe(9_000_000);
  await expect(fetch(origin).then((response) => response.text())).rejects.toThrow(TypeError);
});

test('an unlisted origin and a redirect are refused in words, and counted without keys', async () => {
  const other = vi.fn();
  const elsewhere = await listener(other);
  const { fetch, origin, network } = await connected(({ response }) =>
    response.writeHead(307, { location: elsewhere.origin }).end(),
  );
  await expect(fetch(elsewhere.origin)).rejects.toMatchObject({ why: 'not-allowed' });
  const keyed = `${origin}/hook/a1b2c3d4e5f6a1b2c3d4e5f6a1?key=SECRET`;
  await expect(fetch(keyed, { method: 'POST', body: '가' })).rejects.toThrow('redirect');
  expect(other).not.toHaveBeenCalled();
  expect(await network.traffic()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ origin, path: '/hook/…', purpose: 'model', requests: 1, failed: 1, sentBytes: 3 }),
      expect.objectContaining({ origin: elsewhere.origin, requests: 0, refused: 1 }),
    ]),
  );
});

test('text that is more than an origin never reaches a content policy', async () => {
  const { network, origin, relays } = await connected(({ response }) => response.end());
  await network.fetcher([origin, '*', 'https://a.example; connect-src *', 'https://*.example'], 'hook')(origin);
  expect(relays.opened).toEqual([[origin]]);
});

test('an idle relay is closed, and the next request opens another', async () => {
  const { fetch, origin, relays } = await connected(({ response }) => response.end('ok'));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  await (await fetch(origin)).text();
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  vi.useRealTimers();
  expect(await (await fetch(origin)).text()).toBe('ok');
  expect([relays.opened.length, relays.closed]).toEqual([2, 1]);
});
