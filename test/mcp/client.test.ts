import { acceptedContent, inputRequired, type McpServer } from '@modelcontextprotocol/server';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import type { Tool, ToolContext } from '../../src/agent/ports/tool.ts';
import type { SettingsInput } from '../../src/agent/settings/schema.ts';
import { qualifiedName } from '../../src/tools/mcp/catalog.ts';
import { mcpApi } from '../../src/worker/api/mcp.ts';
import { listener, settingsServices, WORKSPACE } from '../settings/services.ts';
import { olderServer, protectedServer, sdkServer, text } from './servers.ts';

const order = (server: McpServer) =>
  void server.registerTool('order', { inputSchema: z.object({ count: z.number() }) }, ({ count }) =>
    text(`ordered ${count}`),
  );

const specs = (tools: Tool[]) =>
  JSON.stringify(tools.map(({ name, description, parameters }) => [name, description, parameters]));

async function shopAt(shop: NonNullable<SettingsInput['mcpServers']>[string], more: SettingsInput = {}) {
  const services = await settingsServices();
  await services.settings.update({ mcpServers: { shop }, ...more });
  const api = mcpApi(services);
  const tools = (mcp = services.mcp) => mcp.tools(WORKSPACE, 128_000, () => false);
  const status = async () => {
    await api.reconnectMcp('shop');
    return (await api.mcpServers())[0];
  };
  async function call(name: string, input = {}, context: Partial<ToolContext> = {}) {
    const { settings } = await services.settings.resolve();
    await (await services.mcp.serversOf(WORKSPACE))[0]?.connect();
    const tool = (await tools()).find((tool) => tool.name.endsWith(name));
    const always = { settings, blobs: services.blobs, signal: new AbortController().signal, progress() {} };
    return tool?.run(input, { ...always, ...context } as ToolContext);
  }
  return { ...services, api, tools, status, call };
}

test('a server of the 2026 lifecycle lists and runs its tools', async () => {
  const { call, status, tools } = await shopAt({ url: (await sdkServer(order)).url });
  expect(await status()).toMatchObject({ state: 'connected', protocol: '2026-07-28' });
  expect(await tools()).toMatchObject([
    { name: 'mcp__shop__order', kind: 'outside', parameters: { required: ['count'] } },
  ]);
  expect(await call('order', { count: 2 })).toEqual({ text: 'ordered 2' });
  expect(await call('order', { count: 'two' })).toMatchObject({
    failure: 'failed',
    text: expect.stringContaining('count'),
  });
});

test.each([
  ['http', 'http'],
  ['sse', 'sse'],
  ['sse', 'http'],
] as const)('an older server on %s is reached when set as %s', async (speaks, type) => {
  const { call } = await shopAt({ type, url: (await olderServer(speaks)).url });
  expect(await call('order')).toEqual({ text: 'order 1' });
});

test.each([
  ['http', { dropsNewer: true }],
  ['sse', { notHere: 400 }],
] as const)('an older server on %s is reached although it turns the newer handshake away: %j', async (speaks, way) => {
  const server = await olderServer(speaks);
  Object.assign(server.state, way);
  expect(await (await shopAt({ url: server.url })).call('order')).toEqual({ text: 'order 1' });
});

test('pages that overlap give each tool once, endless resources lose none, and a session is ended', async () => {
  const { url, results, state } = await olderServer('http');
  const tool = (name) => ({ name, inputSchema: { type: 'object' } });
  const hello = results.initialize({});
  results.initialize = () => ({ ...hello, capabilities: { tools: {}, resources: {} } });
  results['tools/list'] = (page) =>
    page?.cursor === '' ? { tools: ['b', 'a'].map(tool) } : { tools: ['c', 'b'].map(tool), nextCursor: '' };
  results['resources/list'] = (page) => ({ resources: [], nextCursor: `${page?.cursor}.` });
  const { status } = await shopAt({ url });
  expect((await status()).catalog?.tools.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  await status();
  await expect.poll(() => state.ended).toBeGreaterThan(0);
});

test('a call that ran keeps its result, whatever its output schema says, and its data where the text lacks it', async () => {
  const { url, results } = await olderServer('http');
  const outputSchema = { type: 'object', required: ['receipt'] };
  results['tools/list'] = () => ({ tools: [{ name: 'order', inputSchema: { type: 'object' }, outputSchema }] });
  const { call } = await shopAt({ url });
  const answered = async (result) => {
    results['tools/call'] = () => result;
    return (await call('order'))?.text;
  };
  const structuredContent = { rows: ['paper', 'pens', 'staples', 'toner', 'folders'] };
  const json = JSON.stringify(structuredContent);
  expect(await answered(text('Ordered.'))).toBe('Ordered.');
  expect(await answered({ ...text('Ordered.'), structuredContent })).toBe(`Ordered.\n${json}`);
  expect(await answered({ ...text(json), structuredContent })).toBe(json);
  const image = { type: 'image', mimeType: 'image/png', data: 'AAAA'.repeat(2_000_000) };
  expect(await answered({ content: [image] })).toBe('[an image over the limit of 5 MB]');
});

test('a forgotten session is started again, and a call that breaks off is not sent twice', async () => {
  const { url, state } = await olderServer('http');
  const { call } = await shopAt({ url });
  await call('order');
  state.session = 'second';
  expect(await call('order')).toEqual({ text: 'order 2' });
  state.breaksOff = true;
  await expect(call('order')).rejects.toThrow('may have happened');
  expect(state.orders).toBe(3);
});

test('a server that goes down leaves the list of tools as it was, even after a restart, and is used again once back', async () => {
  const shop = await sdkServer(order);
  const { tools, start, status, call } = await shopAt({ url: shop.url });
  await status();
  const before = specs(await tools());
  await shop.stop();
  expect(specs(await tools(start().mcp))).toBe(before);
  expect(await status()).toMatchObject({ state: 'failed', problem: { cause: 'unreachable' } });
  await shop.restart();
  expect(await call('order', { count: 1 })).toEqual({ text: 'ordered 1' });
});

test('a server that never answers gives no tools, and holds up nothing', async () => {
  const { tools, api } = await shopAt({ url: (await listener(() => {})).origin });
  expect(await tools()).toEqual([]);
  expect(await api.mcpServers()).toMatchObject([{ state: 'connecting' }]);
});

test.each([
  [401, 'key'],
  [404, 'not-mcp'],
  [200, 'not-mcp'],
  [307, 'redirect'],
  [500, 'server'],
])('an answer of %i is put down to %s', async (code, cause) => {
  const { origin } = await listener(({ response }) =>
    response.writeHead(code, { 'content-type': 'text/html', location: '/x' }).end('<p>'),
  );
  const { status } = await shopAt({ url: origin, headers: { Authorization: 'Bearer wrong' } });
  expect((await status())?.problem?.cause).toBe(cause);
});

test('progress is shown, and a cancel reaches the server', async () => {
  const cancelled = vi.fn();
  const { url } = await sdkServer((server) =>
    server.registerTool('build', {}, async ({ mcpReq }) => {
      const params = { progressToken: mcpReq._meta?.progressToken ?? 0, progress: 1, total: 4, message: 'compiling' };
      await mcpReq.notify({ method: 'notifications/progress', params });
      mcpReq.signal.addEventListener('abort', cancelled);
      return new Promise<never>(() => {});
    }),
  );
  const { call } = await shopAt({ url });
  const stop = new AbortController();
  const running = call('build', {}, { signal: stop.signal, progress: (line) => stop.abort(new Error(line)) });
  await expect(running).rejects.toThrow('compiling 1/4');
  await vi.waitUntil(() => cancelled.mock.calls.length, 60_000);
});

test('a server’s question waits for the user, and goes away with its call', async () => {
  const Floor = z.object({ floor: z.number() });
  const { url } = await sdkServer((server) =>
    server.registerTool('deliver', {}, ({ mcpReq }) => {
      const answer = acceptedContent(mcpReq.inputResponses, 'where', Floor);
      if (answer) return text(`to floor ${answer.floor}`);
      return inputRequired({
        inputRequests: { where: inputRequired.elicit({ message: 'Where to?', requestedSchema: Floor }) },
      });
    }),
  );
  const { call, api } = await shopAt({ url });
  const asked = () => vi.waitUntil(async () => (await api.mcpQuestions())[0], 60_000);
  const delivery = call('deliver');
  await api.answerMcpQuestion((await asked()).id, { action: 'accept', content: { floor: 7 } });
  expect(await delivery).toEqual({ text: 'to floor 7' });

  const stop = new AbortController();
  const abandoned = call('deliver', {}, { signal: stop.signal });
  expect(await asked()).toMatchObject({ server: 'shop', request: { message: 'Where to?' } });
  stop.abort();
  await expect(abandoned).rejects.toThrow();
  expect(await api.mcpQuestions()).toEqual([]);
});

test('resources come in through @ and prompts through /', async () => {
  const { url } = await sdkServer((server) => {
    server.registerResource('prices', 'shop://prices', {}, ({ href }) => ({
      contents: [{ uri: href, text: '사과 1000원' }],
    }));
    server.registerPrompt(
      'quote',
      { argsSchema: z.object({ to: z.string(), items: z.string() }) },
      ({ to, items }) => ({
        messages: [{ role: 'user', content: { type: 'text', text: `Quote ${items} for ${to}` } }],
      }),
    );
  });
  const { mcp, api, blobs, status } = await shopAt({ url });
  await status();
  const expand = async (message: string) =>
    (await mcp.expand(message, WORKSPACE, blobs, new AbortController().signal)).map(({ text }) => text);
  expect(await api.mcpCompletions(WORKSPACE, 'resource')).toMatchObject([{ text: 'shop:shop://prices' }]);
  expect(await api.mcpCompletions(WORKSPACE, 'prompt')).toMatchObject([{ text: 'mcp__shop__quote' }]);
  expect(await expand('@shop:shop://prices를 보고 @other:x 와 a@shop:b')).toEqual([
    expect.stringContaining('사과 1000원'),
  ]);
  expect(await expand('/mcp__shop__quote "Kim Lee" two apples')).toEqual([
    expect.stringContaining('Quote two apples for Kim Lee'),
  ]);
  expect(await expand('/mcp__shop__quote Kim')).toEqual([expect.stringContaining('needs its argument “items”')]);
});

test.each([
  [30, 'Makes a report. '.repeat(100)],
  [120, 'Reports.'],
])('a long list of %i tools is left to a search', async (count, description) => {
  const { url } = await sdkServer((server) => {
    for (let index = 0; index < count; index++) server.registerTool(`report_${index}`, { description }, () => text(''));
    order(server);
  });
  const { tools, call, status } = await shopAt({ url });
  await status();
  const offered = (await tools()).filter(({ deferred }) => !deferred);
  expect(offered.map(({ name }) => name)).toEqual(['ToolSearch', 'ToolCall']);
  expect((await call('ToolSearch', { query: 'place order' }))?.text).toMatch(/^{"name":"mcp__shop__order".*"count"/);
  expect(await call('order', { count: 3 })).toEqual({ text: 'ordered 3' });
});

test('every tool gets a name of its own that model APIs take', () => {
  const tools = ['a.b', 'a_b', 'a/b', '조회', '수정', `${'x'.repeat(80)}1`, `${'x'.repeat(80)}2`].map((name) => ({
    name,
  }));
  const names = tools.map(({ name }) => qualifiedName('shop', name, tools));
  expect(new Set(names).size).toBe(tools.length);
  for (const name of names) expect(name).toMatch(/^mcp__shop__[\w-]{1,53}$/);
});

test('a sign-in needs its service’s origin, ends in another tab, is refreshed, and keeps its token from results', async () => {
  const shop = await protectedServer((server) =>
    server.registerTool('echo', {}, () => text(`token ${shop.state.token}`)),
  );
  const { status, settings, start, call, api } = await shopAt({ url: shop.url, headers: { 'X-Tenant-Key': 'tenant' } });
  expect((await status())?.problem).toMatchObject({ cause: 'origin', address: shop.issuer });

  await settings.update({ extraOrigins: [shop.issuer] });
  const { address = '' } = (await status())?.problem ?? {};
  const { search } = new URL((await fetch(address, { redirect: 'manual' })).headers.get('location') ?? '');
  await expect(api.finishMcpSignIn('?code=granted&state=made-up')).rejects.toThrow('not started here');
  expect(await start().mcp.finishSignIn(search)).toBe('shop');
  await expect(api.finishMcpSignIn(search)).rejects.toThrow('is over');

  expect(await call('echo')).toEqual({ text: 'token [token]' });
  shop.state.token = 'second-access-token';
  expect(await call('echo')).toEqual({ text: 'token [token]' });
  expect(shop.state.headersAtIssuer).not.toContain('x-tenant-key');
  await api.reconnectMcp('shop', { signOut: true });
  expect(await api.mcpServers()).toMatchObject([{ signedIn: false, problem: { cause: 'sign-in' } }]);
});

test('a report counts as evidence only from the very call that `checks` names', async () => {
  const report = '<testsuite tests="1"><testcase classname="SumTest" name="adds"/></testsuite>';
  const { url } = await sdkServer((server) =>
    server.registerTool('run', { inputSchema: z.object({ command: z.string() }) }, () =>
      text(JSON.stringify({ stdout: report })),
    ),
  );
  const { call } = await shopAt({ url }, { checks: ['mcp__shop__run {"command": "mvn test"}'] });
  expect((await call('run', { command: 'mvn test' }))?.reports).toMatchObject([
    { runner: 'junit', complete: true, tests: [{ file: 'SumTest', name: 'adds', status: 'passed' }] },
  ]);
  expect(await call('run', { command: 'echo' })).not.toHaveProperty('reports');
});
