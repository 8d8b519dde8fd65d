import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Exchange, type Loopback, serve } from './loopback.ts';

export const DIST = fileURLToPath(new URL('../../dist', import.meta.url));
const SUB_PATH = '/intranet/ax/';

const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

export interface Host extends Loopback {
  /** The app's address, under a sub-path. */
  url: string;
  /** Stands in front of `dist/`, by path: a content, a handler, or null for a file that is gone. */
  files: Map<string, string | null | ((exchange: Exchange) => unknown)>;
  /** Whether a missing file is answered with `index.html`, as many hosts do. */
  fallsBackToIndex: boolean;
  /** The paths asked for so far, below the sub-path. */
  asked: string[];
}

/** A plain static host of the built app, with no special headers. */
export async function serveHost(): Promise<Host> {
  if (!existsSync(join(DIST, 'index.html'))) throw new Error('dist/ is missing. Run `npm run build` first.');

  async function answer(exchange: Exchange, path: string): Promise<unknown> {
    const { response } = exchange;
    const own = host.files.get(path);
    if (typeof own === 'function') return own(exchange);
    const content = own === undefined ? await readFile(join(DIST, path)).catch(() => null) : own;
    if (content !== null)
      return response
        .writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' })
        .end(content);
    return host.fallsBackToIndex ? answer(exchange, 'index.html') : response.writeHead(404).end();
  }

  const server = await serve((exchange) => {
    const { pathname } = new URL(exchange.request.url ?? '/', server.origin);
    if (!pathname.startsWith(SUB_PATH)) return exchange.response.writeHead(404).end();
    const path = decodeURI(pathname.slice(SUB_PATH.length)) || 'index.html';
    host.asked.push(path);
    return answer(exchange, path);
  });
  const host: Host = { ...server, url: server.origin + SUB_PATH, files: new Map(), fallsBackToIndex: false, asked: [] };
  return host;
}
