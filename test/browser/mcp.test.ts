import { acceptedContent, inputRequired, type McpServer } from '@modelcontextprotocol/server';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { call, openApp, say, write } from '../driver/index.ts';
import { serve } from '../driver/loopback.ts';
import { protectedServer, sdkHandler, sdkServer, text } from '../mcp/servers.ts';
import { listener } from '../settings/services.ts';

const done = say('Done.');

test('a tool asks first, and the server’s own question is answered in a form', async () => {
  const Delivery = z.object({ floor: z.int(), wrap: z.boolean(), speed: z.enum(['slow', 'fast']) });
  const { url } = await sdkServer((server) =>
    server.registerTool('deliver', {}, ({ mcpReq }) => {
      const answer = acceptedContent(mcpReq.inputResponses, 'how', Delivery);
      const how = inputRequired.elicit({ message: 'How shall it come?', requestedSchema: Delivery });
      return answer ? text(JSON.stringify(answer)) : inputRequired({ inputRequests: { how } });
    }),
  );
  const app = await openApp({
    settings: { mcpServers: { shop: { url } } },
    script: [call('mcp__shop__deliver', {}), done],
  });
  await app.ax.reconnectMcp('shop');
  expect(await app.send()).toEqual({ state: 'waiting', on: 'permission' });
  const ended = app.answer(true);
  const form = app.page.getByRole('dialog', { name: 'The MCP server shop asks' });
  await form.getByLabel('floor').fill('7');
  await form.getByLabel('speed').selectOption('fast');
  await form.getByRole('button', { name: 'Send' }).click();
  await ended;
  expect(app.model.results()).toEqual(['{"floor":7,"wrap":false,"speed":"fast"}']);
});

test('a tool that is found by search meets its own rules, and the list that is offered stays as it was', async () => {
  const removed = vi.fn(() => text('removed'));
  const { url } = await sdkServer((server) => {
    for (let index = 0; index < 300; index++) server.registerTool(`report_${index}`, {}, () => text(`report ${index}`));
    server.registerTool('remove', {}, removed);
  });
  const app = await openApp({
    settings: { mcpServers: { shop: { url } }, permissions: { allow: ['mcp__shop'], deny: ['mcp__shop__remove'] } },
    script: [
      call('ToolSearch', { query: 'remove' }),
      ...['report_7', 'remove'].map((name) => call('ToolCall', { name: `mcp__shop__${name}` })),
      done,
    ],
  });
  await app.ax.reconnectMcp('shop');
  await app.send();
  expect(app.model.results()).toEqual([
    expect.stringContaining('No tool matches'),
    'report 7',
    expect.stringContaining('forbids'),
  ]);
  expect(removed).not.toHaveBeenCalled();
  const lists = new Set(app.model.requests.map(({ tools }) => JSON.stringify(tools)));
  expect([...lists]).toEqual([expect.not.stringContaining('report_')]);
});

test('the composer completes a resource, and the model is given it', async () => {
  const { url } = await sdkServer((server) =>
    server.registerResource('prices', 'shop://prices', {}, ({ href }) => ({
      contents: [{ uri: href, text: 'Apples cost 7.' }],
    })),
  );
  const app = await openApp({ settings: { mcpServers: { shop: { url } } }, script: [done] });
  await app.ax.reconnectMcp('shop');
  const box = app.page.getByRole('textbox', { name: 'Message' });
  await box.pressSequentially('@pri');
  await app.page.getByRole('option', { name: /prices/ }).click();
  await box.press('Enter');
  await app.model.asked(1);
  expect(JSON.stringify(app.model.requests[0])).toContain('Apples cost 7.');
});

test('a JUnit report from a tool in `checks` verifies code that no tab can run', async () => {
  const report = '<testsuite tests="1"><testcase classname="SumTest" name="adds"/></testsuite>';
  const { url } = await sdkServer((server) => server.registerTool('test', {}, () => text(report)));
  const app = await openApp({
    settings: {
      mcpServers: { ci: { url } },
      checks: ['mcp__ci__test'],
      permissions: { defaultMode: 'acceptEdits', allow: ['mcp__ci__test'] },
    },
    script: [write('src/main/java/Sum.java', 'class Sum {}\n'), done],
  });
  await app.ax.reconnectMcp('ci');
  expect(await app.send()).toMatchObject({ verdict: 'verified' });
});

const ping = (server: McpServer) => void server.registerTool('ping', {}, () => text('pong'));

test('a server without CORS is told from one that is down, and its fix is shown', async () => {
  const [closed, down] = await Promise.all([listener(sdkHandler(ping), serve), sdkServer(ping)]);
  await down.stop();
  const { page, host } = await openApp({
    settings: { mcpServers: { closed: { url: closed.origin }, down: { url: down.url } } },
  });
  await page.goto(`${host.url}#/settings/mcp`);
  await page
    .getByRole('article', { name: 'closed' })
    .getByText(`Access-Control-Allow-Origin: ${host.origin}`)
    .waitFor();
  await page.getByRole('article', { name: 'down' }).getByText('The server does not answer').waitFor();
});

test('a server is added in the form, and signed in to in another tab', async () => {
  const shop = await protectedServer(ping);
  const { page, host } = await openApp();
  await page.goto(`${host.url}#/settings/mcp`);
  await page.getByRole('button', { name: 'Add a server' }).click();
  await page.getByLabel('Name').fill('shop');
  await page.getByLabel('Address').fill(shop.url);
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Allow this origin' }).click();
  const [tab] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('button', { name: 'Sign in' }).click(),
  ]);
  await tab.getByText('You are signed in to shop').waitFor();
  expect(tab.url()).toBe(`${host.url}#/settings/mcp`);
  await page.getByText('1 tool, 0 resources').waitFor();
});
