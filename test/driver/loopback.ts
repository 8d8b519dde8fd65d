import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  body: string;
  /** `performance.now()` when the request's head arrived. */
  arrivedAt: number;
}

export interface Loopback {
  origin: string;
  /** Drops every connection and stops listening. */
  stop(): Promise<void>;
  /** Listens again, on the same port. */
  restart(): Promise<void>;
}

type Handler = (exchange: Exchange) => unknown;

export async function serve(handle: Handler): Promise<Loopback> {
  const server = createServer({ noDelay: true }, (request, response) => {
    const arrivedAt = performance.now();
    text(request).then(
      (body) => handle({ request, response, body, arrivedAt }),
      // The browser was killed in mid-request.
      () => response.destroy(),
    );
  });
  const listen = async (port: number) => void (await once(server.listen(port, '127.0.0.1'), 'listening'));
  await listen(0);
  const { port } = server.address() as AddressInfo;
  return {
    origin: `http://127.0.0.1:${port}`,
    restart: () => listen(port),
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** As `serve`, with CORS open to every origin. */
export const serveAcrossOrigins = (handle: Handler): Promise<Loopback> =>
  serve((exchange) => {
    const { request, response } = exchange;
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-expose-headers', '*');
    if (request.method !== 'OPTIONS') return handle(exchange);
    return response
      .writeHead(204, {
        'access-control-allow-methods': '*',
        'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '*',
        'access-control-max-age': '7200',
      })
      .end();
  });

export const sendJson = (response: ServerResponse, value: unknown, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
