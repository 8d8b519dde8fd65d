import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/agent/limits.ts';
import type { ToolContext } from '../../src/agent/ports/tool.ts';
import { outsideTools } from '../../src/worker/outside-tools.ts';
import { encodeText } from '../../src/workspace/text.ts';
import { listener, settingsServices, WORKSPACE } from '../settings/services.ts';

async function external(policy = {}) {
  const services = await settingsServices({ policy: JSON.stringify(policy) });
  await services.settings.update({ mode: 'external' });
  const [tool] = await outsideTools(services, WORKSPACE);
  const { settings } = await services.settings.resolve();
  const fetchPage = async (url: string) =>
    tool?.run({ url }, { settings, signal: new AbortController().signal } as ToolContext);
  return { ...services, tool, fetchPage };
}

test('a page in a legacy encoding comes back as its words and links', async () => {
  const html = '<meta charset="euc-kr"><script>track()</script><h1>공지</h1><p>내일 <a href="b.html">회의</a></p>';
  const page = encodeText(html, { encoding: 'euc-kr', marked: false });
  const { origin } = await listener(({ response }) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(page),
  );
  const { fetchPage } = await external();
  expect(await fetchPage(`${origin}/news/a.html`)).toEqual({ text: `공지\n\n내일 회의 [${origin}/news/b.html]` });
});

test('nothing is fetched in internal mode, against the policy, or from the app’s own host', async () => {
  const asked = vi.fn();
  const { origin } = await listener(asked);
  expect((await external({ mode: 'internal' })).tool).toBeUndefined();
  await expect((await external({ allowedOrigins: [] })).fetchPage(origin)).rejects.toThrow('administrator');
  const { fetchPage, baseUrl, settings } = await external();
  await expect(fetchPage(`${baseUrl}policy.json`)).rejects.toThrow('host of this app');
  await expect(fetchPage('data:text/plain,a')).rejects.toMatchObject({ kind: 'bad-arguments' });
  await settings.update({ mode: 'internal' });
  await expect(fetchPage(origin)).rejects.toThrow('internal mode');
  expect(asked).not.toHaveBeenCalled();
});

test('the rules are shown one spelling of each host', async () => {
  const { tool } = await external();
  for (const url of ['HTTPS://Docs.Example./a#b', ' docs.example/a'])
    expect(tool?.target({ url })).toBe('https://docs.example/a');
});

test('an error page, a binary file and an oversized page each say what they are', async () => {
  const bodies: Record<string, Buffer> = {
    '/binary': Buffer.alloc(9),
    '/huge': Buffer.alloc(LIMITS.webPageBytes + 1, 'a'),
  };
  const { origin } = await listener(({ request: { url = '' }, response }) =>
    response.writeHead(url in bodies ? 200 : 404).end(bodies[url]),
  );
  const { fetchPage } = await external();
  expect(await fetchPage(origin)).toMatchObject({ failure: 'failed', text: expect.stringContaining('404') });
  await expect(fetchPage(`${origin}/binary`)).rejects.toThrow('no text');
  await expect(fetchPage(`${origin}/huge`)).rejects.toThrow('10 MB');
});
