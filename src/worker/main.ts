import { expose, wrap } from 'comlink';
import { z } from 'zod';
import { openDatabase } from '../db/database.ts';
import { createNetwork } from '../network/client.ts';
import { createSandbox } from '../sandbox/client.ts';
import { createApi } from './api.ts';
import { createFolders } from './folders.ts';
import { createMcpServers } from './mcp-servers.ts';
import { createNotices } from './notices.ts';
import type { Page, Services, Start } from './services.ts';
import { createSettingsStore } from './settings-store.ts';

// The content policy forbids eval, and zod would otherwise try it once.
z.config({ jitless: true });

/** An installed app stays open for weeks, and a new deny rule must reach it. */
const REREAD_POLICY_MS = 5 * 60_000;

function start({ baseUrl, apiPort, pagePort, noticePort, lifeLock }: Start): void {
  // Libraries take `location` for a page's address. The MCP SDK's validator throws as it loads when that is a blob's.
  Object.defineProperty(self, 'location', { value: new URL(baseUrl) });
  const page = wrap<Page>(pagePort);
  const db = openDatabase();
  const { notify, listen } = createNotices(noticePort);
  const folders = createFolders({ db, notify });
  const sandbox = createSandbox({ baseUrl, openSandbox: () => page.openSandbox() });
  const network = createNetwork({ db, notify, openRelay: (origins) => page.openRelay(origins) });
  const settings = createSettingsStore({ db, baseUrl, folders, notify, listen });
  const services: Services = {
    baseUrl,
    db,
    notify,
    listen,
    folders,
    sandbox,
    network,
    settings,
    mcp: createMcpServers({ baseUrl, db, network, settings, notify, listen }),
  };
  expose(createApi(services), apiPort);
  setInterval(settings.rereadPolicy, REREAD_POLICY_MS);
  navigator.locks.request(lifeLock, () => new Promise(() => postMessage('alive')));
}

// The script that `connect.ts` starts the worker with calls it.
Object.assign(self, { startAgent: start });
