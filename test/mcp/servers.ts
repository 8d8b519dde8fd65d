import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { type Exchange, sendJson } from '../driver/loopback.ts';
import { listener } from '../settings/services.ts';

/** Answers as the official SDK's server does, in the 2026 lifecycle. */
export function sdkHandler(build: (server: McpServer) => void) {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'shop', version: '1' });
    build(server);
    return server;
  });
  return async ({ request, response, body }: Exchange) => {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const init = {
      method: request.method,
      headers: request.headers as Record<string, string>,
      body: body || undefined,
    };
    const answer = await handler.fetch(
      new Request(`http://${request.headers.host}${request.url}`, { ...init, signal: gone.signal }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? [])
      .on('error', () => response.destroy())
      .pipe(response);
  };
}

export async function sdkServer(build: (server: McpServer) => void) {
  const server = await listener(sdkHandler(build));
  return { ...server, url: `${server.origin}/mcp` };
}

export const text = (value: string) => ({ content: [{ type: 'text' as const, text: value }] });

/** A server of the 2025 lifecycle with one tool, `order`, over Streamable HTTP with sessions or over the older SSE. */
export async function olderServer(transport: 'http' | 'sse') {
  const state = { session: 'first', orders: 0, breaksOff: false, ended: 0, dropsNewer: false, notHere: 405 };
  let stream: ServerResponse | undefined;
  const results: Record<string, (params) => unknown> = {
    initialize: () => ({
      protocolVersion: '2025-03-26',
      capabilities: { tools: {} },
      serverInfo: { name: 'old', version: '1' },
    }),
    'tools/list': () => ({ tools: [{ name: 'order', inputSchema: { type: 'object' } }] }),
    'tools/call': () => text(`order ${++state.orders}`),
  };
  const events = { 'content-type': 'text/event-stream' };
  const server = await listener(({ request, response, body }) => {
    if (transport === 'sse' && request.method === 'GET') {
      stream = response.writeHead(200, events);
      return stream.write('event: endpoint\ndata: /messages\n\n');
    }
    // As a failed preflight looks to a page.
    if (state.dropsNewer && request.headers['mcp-method']) return response.destroy();
    if (request.method === 'DELETE') state.ended++;
    if (request.method !== 'POST' || (transport === 'sse' && request.url !== '/messages'))
      return response.writeHead(state.notHere).end();
    const { id, method, params } = JSON.parse(body);
    if (transport === 'http' && method !== 'initialize' && request.headers['mcp-session-id'] !== state.session)
      return response.writeHead(request.headers['mcp-session-id'] ? 404 : 400).end();
    if (id === undefined) return response.writeHead(202).end();
    const answer = { jsonrpc: '2.0', id, result: results[method]?.(params) };
    if (state.breaksOff) return response.writeHead(200, events).end(': working\n\n');
    if (transport === 'http') return sendJson(response.setHeader('mcp-session-id', state.session), answer);
    stream?.write(`data: ${JSON.stringify(answer)}\n\n`);
    return response.writeHead(202).end();
  });
  return { ...server, url: `${server.origin}/mcp`, state, results };
}

/** A sign-in service that registers any app and agrees to any sign-in, and a server that wants its token. */
export async function protectedServer(build: (server: McpServer) => void) {
  const state = { token: 'first-access-token', headersAtIssuer: [] as string[] };
  const issuer = await listener(({ request, response, body }) => {
    const { pathname, searchParams } = new URL(request.url ?? '', issuer.origin);
    state.headersAtIssuer.push(...Object.keys(request.headers));
    if (pathname === '/register') return sendJson(response, { ...JSON.parse(body), client_id: 'app' }, 201);
    if (pathname === '/token')
      return sendJson(response, { access_token: state.token, token_type: 'Bearer', refresh_token: 'again' });
    if (pathname === '/authorize')
      return response
        .writeHead(302, {
          location: `${searchParams.get('redirect_uri')}?code=granted&state=${searchParams.get('state')}`,
        })
        .end();
    return sendJson(response, {
      issuer: issuer.origin,
      authorization_endpoint: `${issuer.origin}/authorize`,
      token_endpoint: `${issuer.origin}/token`,
      registration_endpoint: `${issuer.origin}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
    });
  });
  const answer = sdkHandler(build);
  const server = await listener((exchange): unknown => {
    const { request, response } = exchange;
    if (request.url?.startsWith('/.well-known/'))
      return sendJson(response, { resource: `${server.origin}/mcp`, authorization_servers: [issuer.origin] });
    return request.headers.authorization === `Bearer ${state.token}` ? answer(exchange) : response.writeHead(401).end();
  });
  return { url: `${server.origin}/mcp`, issuer: issuer.origin, state };
}
