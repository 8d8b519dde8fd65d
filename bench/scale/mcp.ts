import { sendJson, serveAcrossOrigins } from '../../test/driver/loopback.ts';
import { call } from '../../test/driver/replies.ts';
import { finishedCalls, play } from '../driver/calls.ts';
import type { PlainApp } from '../driver/plain-app.ts';
import type { Row } from '../driver/report.ts';
import { atBothSizes, timed } from './sizes.ts';

const ROUNDS = [1, 2, 3, 4, 5];

const toolAt = (at: number) => ({
  name: `report_${at}`,
  description: `Gives the monthly report of branch ${at}, with its orders, refunds and stock, as a table.`,
  inputSchema: { type: 'object', properties: { lines: { type: 'number' }, month: { type: 'number' } } },
});

export async function mcp(app: PlainApp): Promise<Row[]> {
  let tools = 0;
  const server = await serveAcrossOrigins(({ request, response, body }) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: () => ({
        protocolVersion: '2025-03-26',
        capabilities: { tools: {} },
        serverInfo: { name: 'shop', version: '1' },
      }),
      'tools/list': () => ({ tools: Array.from({ length: tools }, (_, at) => toolAt(at)) }),
      'tools/call': () => ({
        content: [{ type: 'text', text: `${'row '.repeat(24)}end\n`.repeat(params.arguments.lines) }],
      }),
    }[method as string]?.();
    const error = { code: -32601, message: 'Method not found' };
    return sendJson(response, { jsonrpc: '2.0', id, ...(result ? { result } : { error }) });
  });
  async function calls(lines: number) {
    await app.newSession();
    const replies = ROUNDS.map((month) =>
      call('ToolCall', { name: 'mcp__shop__report_7', arguments: { lines, month } }),
    );
    const gaps = await play(app, replies);
    await finishedCalls(app);
    return gaps;
  }
  try {
    await app.ax.updateSettings({
      mcpServers: { shop: { url: `${server.origin}/mcp` } },
      permissions: { allow: ['mcp__shop'] },
    });
    return [
      ...(await atBothSizes(200, 'tools', async (size, note) => {
        tools = size;
        for (const _ of ROUNDS) note('Connecting to an MCP server', await timed(app, 'reconnectMcp', 'shop'));
        note('A step that calls an MCP tool', ...(await calls(1)));
        const searches = ROUNDS.map((at) => call('ToolSearch', { query: `refunds of branch ${at}` }));
        note('A step that searches MCP tools', ...(await play(app, searches)));
      })),
      ...(await atBothSizes(500, 'KB', async (size, note) =>
        note('A step with a long MCP result', ...(await calls(size * 10))),
      )),
    ];
  } finally {
    await server.stop();
  }
}
