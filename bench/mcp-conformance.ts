// The app's MCP client as the official conformance suite wants to start one:
//   conformance client --suite all --command "npx tsx bench/mcp-conformance.ts"
// It runs in Node, since the suite's servers send no CORS headers. It does what a user would: allows the sign-in
// service's origin, signs in, calls each tool, and accepts each form as it stands.
import 'fake-indexeddb/auto';
import type { ToolContext } from '../src/agent/ports/tool.ts';
import { resolveSettings } from '../src/agent/settings/resolve.ts';
import { openDatabase } from '../src/db/database.ts';
import { createNetwork } from '../src/network/client.ts';
import { serveRelay } from '../src/network/relay.ts';
import { mcpApi } from '../src/worker/api/mcp.ts';
import { createMcpServers } from '../src/worker/mcp-servers.ts';
import type { SettingsStore } from '../src/worker/services.ts';

const MOST_SIGN_INS = 3;

const { client_id: clientId, client_secret: clientSecret } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const user = {
  mcpServers: { suite: { url: process.argv.at(-1), oauth: clientId && { clientId, clientSecret } } },
  extraOrigins: [] as string[],
};

async function notify() {
  for (const { id } of mcp.questions()) mcp.answer(id, { action: 'accept', content: {} });
}

async function openRelay() {
  const { port1, port2 } = new MessageChannel();
  serveRelay(port1, () => {});
  return port2;
}

const db = openDatabase();
const network = createNetwork({ db, notify, openRelay });
const settings = { resolve: async () => resolveSettings({ user }) } as SettingsStore;
const mcp = createMcpServers({
  baseUrl: 'http://localhost:4817/',
  db,
  network,
  settings,
  notify,
  listen: () => () => {},
});
const api = mcpApi({ mcp });

async function callEachTool() {
  const context = {
    signal: new AbortController().signal,
    progress() {},
    settings: (await settings.resolve()).settings,
  };
  for (const tool of await mcp.tools(undefined, 128_000, () => false))
    console.log(await tool.run({ a: 2, b: 3 }, context as unknown as ToolContext).catch(String));
}

await api.reconnectMcp('suite');
for (let signIns = 0; ; ) {
  if ((await api.mcpServers())[0]?.state === 'connected') await callEachTool();
  const { problem } = (await api.mcpServers())[0] ?? {};
  console.log(problem);
  if (!problem?.address || new URL(problem.address).hostname !== 'localhost' || signIns === MOST_SIGN_INS) break;
  if (problem.cause === 'sign-in') {
    signIns++;
    const { headers } = await fetch(problem.address, { redirect: 'manual' });
    await api.finishMcpSignIn(new URL(headers.get('location') ?? '').search);
  } else if (user.extraOrigins.includes(problem.address)) break;
  else user.extraOrigins.push(problem.address);
  await api.reconnectMcp('suite');
}
process.exit(0);
