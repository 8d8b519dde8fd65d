import { onTestFinished } from 'vitest';
import { openDatabase } from '../../src/db/database.ts';
import { createNetwork } from '../../src/network/client.ts';
import { serveRelay } from '../../src/network/relay.ts';
import { createMcpServers } from '../../src/worker/mcp-servers.ts';
import type { Notice } from '../../src/worker/notice.ts';
import { createSettingsStore } from '../../src/worker/settings-store.ts';
import { type Loopback, type serve, serveAcrossOrigins } from '../driver/loopback.ts';
import { memoryFolder } from '../workspace/memory-folder.ts';

export const WORKSPACE = 'project';

type Handler = Parameters<typeof serve>[0];

/** A loopback server that stops with the test. */
export async function listener(handle: Handler, start = serveAcrossOrigins): Promise<Loopback> {
  const server = await start(handle);
  onTestFinished(server.stop);
  return server;
}

/** The worker's settings, network and MCP servers in Node. The relay is the real one, less the browser's lock. */
export async function settingsServices({
  files = {},
  policy = '{}',
}: {
  files?: Record<string, string | Uint8Array<ArrayBuffer>>;
  policy?: string;
} = {}) {
  const hosted = { status: 200, policy };
  const host = await listener(({ response }) => response.writeHead(hosted.status).end(hosted.policy));
  const db = openDatabase(crypto.randomUUID());
  const { disk, folder, blobs } = memoryFolder(files);
  const listeners = new Set<(notice: Notice) => void>();
  const relays = { opened: [] as string[][], closed: 0 };
  const shared = {
    db,
    baseUrl: `${host.origin}/ax/`,
    folders: { open: async () => folder, close: async () => {} },
    notify(notice: Notice) {
      for (const listener of listeners) listener(notice);
    },
    listen(listener: (notice: Notice) => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };

  async function openRelay(origins: string[]) {
    const { port1, port2 } = new MessageChannel();
    relays.opened.push(origins);
    serveRelay(port1, () => relays.closed++);
    onTestFinished(() => port1.close());
    return port2;
  }

  /** A new tab's worker, on the same storage. */
  function start() {
    const network = createNetwork({ ...shared, openRelay });
    const settings = createSettingsStore(shared);
    return { ...shared, network, settings, mcp: createMcpServers({ ...shared, network, settings }) };
  }

  return { ...start(), start, host, hosted, disk, blobs, relays };
}
