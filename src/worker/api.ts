import { draftApi } from './api/drafts.ts';
import type { laterApi } from './api/later.ts';
import { mcpApi } from './api/mcp.ts';
import { sessionApi } from './api/sessions.ts';
import { settingsApi } from './api/settings.ts';
import { workspaceApi } from './api/workspaces.ts';
import type { Services } from './services.ts';
import { createSessionHost, type SessionHost } from './sessions/host.ts';

/** Long enough for the first screen to be drawn. The later parts are then loaded unasked, as storage keeps house. */
const LATER_MS = 1000;

const firstApi = (services: Services, sessions: SessionHost) => ({
  ...draftApi(services),
  ...mcpApi(services),
  ...sessionApi(services, sessions),
  ...settingsApi(services),
  ...workspaceApi(services),
});

/** The one contract between the screen and the worker. `window.ax` is this same API. */
export type Api = ReturnType<typeof firstApi> & ReturnType<typeof laterApi>;

export function createApi(services: Services): Api {
  const sessions = createSessionHost(services);
  let later: Promise<object> | undefined;
  const loadLater = () => (later ??= import('./api/later.ts').then(({ laterApi }) => laterApi(services, sessions)));
  // A failure is met again, and told, at the first call.
  setTimeout(() => loadLater().catch(() => {}), LATER_MS);

  async function callLater(name: string, ...args: unknown[]): Promise<unknown> {
    const method = Reflect.get(await loadLater(), name);
    if (!method) throw new Error(`There is no ax.${name}.`);
    return method(...args);
  }
  return new Proxy(firstApi(services, sessions), {
    get: (first, name: string) => Reflect.get(first, name) ?? callLater.bind(null, name),
  }) as Api;
}
