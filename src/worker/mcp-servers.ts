import type { Blobs } from '../agent/ports/files.ts';
import type { Tool } from '../agent/ports/tool.ts';
import type { McpServer } from '../agent/settings/schema.ts';
import { expandMentions } from '../tools/mcp/mentions.ts';
import { arrangeTools } from '../tools/mcp/on-demand.ts';
import { Server } from '../tools/mcp/server.ts';
import { serverTools } from '../tools/mcp/server-tools.ts';
import { SignIn, takeAttempt, type Values } from '../tools/mcp/sign-in.ts';
import type { McpAnswer, McpQuestion } from '../tools/mcp/status.ts';
import type { Services } from './services.ts';

export type McpServers = ReturnType<typeof createMcpServers>;

/** This tab's connections to the servers that the settings name, and the questions that those servers ask. */
export function createMcpServers({
  baseUrl,
  db,
  network,
  settings,
  notify,
  listen,
}: Pick<Services, 'baseUrl' | 'db' | 'network' | 'settings' | 'notify' | 'listen'>) {
  const servers = new Map<string, Server>();
  /** The keys of the servers that each folder's settings named when they were last read. */
  const inUse = new Map<string | undefined, string[]>();
  const questions = new Map<string, McpQuestion & { settle(answer: McpAnswer): void }>();
  const onChange = () => notify({ type: 'changed', what: 'mcp' });

  const values: Values = {
    get: async (key) => (await db.values.get(key))?.value,
    update: <Value>(key: string, change: (before: Value | undefined) => Value) =>
      db.transaction('rw', db.values, async () => {
        await db.values.put({ key, value: change((await db.values.get(key))?.value as Value | undefined) });
      }),
  };

  function ask(server: string, request: McpQuestion['request'], signal: AbortSignal): Promise<McpAnswer> {
    const id = crypto.randomUUID();
    return new Promise((resolve) => {
      const settle = (answer: McpAnswer) => {
        if (questions.delete(id)) onChange();
        resolve(answer);
      };
      questions.set(id, { id, server, request, settle });
      signal.addEventListener('abort', () => settle({ action: 'cancel' }));
      onChange();
    });
  }

  function createServer(name: string, config: McpServer, workspace: string | undefined): Server {
    // The list is read at each request, so an origin that is withdrawn is refused from then on.
    const fetch: typeof globalThis.fetch = async (input, init) =>
      network.fetcher((await settings.resolve(workspace)).origins, 'mcp')(input, init);
    const signIn = new SignIn(values, baseUrl, config, name, workspace);
    return new Server({
      name,
      config,
      fetch,
      signIn,
      values,
      onChange,
      ask: (request, signal) => ask(name, request, signal),
    });
  }

  async function serversOf(workspace: string | undefined): Promise<Server[]> {
    const resolved = await settings.resolve(workspace);
    const { policy, user } = resolved.layers;
    const named = Object.entries(resolved.settings.mcpServers).map(([name, config]) => {
      const owner = policy.mcpServers?.[name] || user.mcpServers?.[name] ? undefined : workspace;
      const key = JSON.stringify([name, config, owner]);
      const server = servers.get(key) ?? createServer(name, config, owner);
      servers.set(key, server);
      return { key, server };
    });
    inUse.set(
      workspace,
      named.map(({ key }) => key),
    );
    const wanted = new Set([...inUse.values()].flat());
    for (const [key, server] of servers) if (!wanted.has(key) && servers.delete(key)) void server.close();
    return named.map(({ server }) => server);
  }

  listen((notice) => {
    if (notice.type === 'changed' && notice.what === 'settings' && servers.size)
      for (const workspace of inUse.keys()) void serversOf(workspace);
  });

  return {
    serversOf,
    questions: (): McpQuestion[] => [...questions.values()].map(({ settle: _, ...question }) => question),
    answer: (id: string, answer: McpAnswer) => questions.get(id)?.settle(answer),

    /** The same list, to the byte, until a server's own list changes. */
    async tools(workspace: string | undefined, contextTokens: number, isOff: (tool: Tool) => boolean): Promise<Tool[]> {
      const lists = (await serversOf(workspace)).map(async (server): Promise<[string, Tool[]]> => {
        const catalog = await server.catalogForRun();
        return [server.name, catalog ? serverTools(server, catalog) : []];
      });
      return arrangeTools(await Promise.all(lists), contextTokens, isOff);
    },

    expand: async (text: string, workspace: string, blobs: Blobs, signal: AbortSignal) =>
      expandMentions(text, await serversOf(workspace), blobs, signal),

    /** Takes the query that the sign-in service sent the browser back with, and returns the server's name. */
    async finishSignIn(query: string): Promise<string> {
      const answer = new URLSearchParams(query);
      const attempt = await takeAttempt(values, answer.get('state'));
      const config = attempt && (await settings.resolve(attempt.workspace)).settings.mcpServers[attempt.server];
      if (!attempt || config?.url !== attempt.url)
        throw new Error('This sign-in was not started here, or is over. Start it again under Settings → MCP.');
      const server = createServer(attempt.server, config, attempt.workspace);
      server.signIn.attempt = attempt;
      await server.finishSignIn(answer);
      onChange();
      return server.name;
    },
  };
}
