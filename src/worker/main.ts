import { expose, wrap } from 'comlink';
import { z } from 'zod';
import { openDatabase } from '../db/database.ts';
import { createNetwork } from '../network/client.ts';
import { createSandbox } from '../sandbox/client.ts';
import { deviceApi } from './api/device.ts';
import { draftApi } from './api/drafts.ts';
import { editingApi } from './api/editing.ts';
import { historyApi } from './api/history.ts';
import { insightsApi } from './api/insights.ts';
import { mcpApi } from './api/mcp.ts';
import { modelApi } from './api/models.ts';
import { sessionApi } from './api/sessions.ts';
import { settingsApi } from './api/settings.ts';
import { sharingApi } from './api/sharing.ts';
import { skillApi } from './api/skills.ts';
import { storageApi } from './api/storage.ts';
import { trialApi } from './api/trials.ts';
import { workspaceApi } from './api/workspaces.ts';
import type { Api } from './api.ts';
import { createFolders } from './folders.ts';
import { createMcpServers } from './mcp-servers.ts';
import { createNotices } from './notices.ts';
import type { Page, Services, Start } from './services.ts';
import { createSessionHost } from './sessions/host.ts';
import { createSettingsStore } from './settings-store.ts';

// The content policy forbids eval, and zod would otherwise try it once.
z.config({ jitless: true });

function start({ baseUrl, apiPort, pagePort, noticePort, lifeLock }: Start): void {
  // Libraries take `location` for a page's address. The MCP SDK's validator throws as it loads when that is a blob's.
  Object.defineProperty(self, 'location', { value: new URL(baseUrl) });
  const page = wrap<Page>(pagePort);
  const db = openDatabase();
  const { notify, listen } = createNotices();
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
  const sessions = createSessionHost(services);
  const api: Api = {
    ...sessionApi(services, sessions),
    ...historyApi(services, sessions),
    ...draftApi(services),
    ...editingApi(services),
    ...insightsApi(services),
    ...workspaceApi(services),
    ...settingsApi(services),
    ...modelApi(services),
    ...deviceApi(services),
    ...mcpApi(services),
    ...skillApi(services),
    ...trialApi(services),
    ...sharingApi(services),
    ...storageApi(services, sessions),
  };
  expose(api, apiPort);
  listen((notice) => noticePort.postMessage(notice));
  // A run is the first sign that a command may follow, and the model's first reply gives the sandbox time to start.
  const stopListening = listen((notice) => {
    if (notice.type !== 'driving') return;
    stopListening();
    sandbox.warm();
  });
  navigator.locks.request(lifeLock, () => new Promise(() => postMessage('alive')));
}

// The script that `connect.ts` starts the worker with calls it.
Object.assign(self, { startAgent: start });
