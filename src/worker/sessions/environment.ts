import type { Environment } from '../../agent/ports/environment.ts';
import type { Tool } from '../../agent/ports/tool.ts';
import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import { createComplete } from '../../models/index.ts';
import { TOOLS } from '../../tools/index.ts';
import { decodeText } from '../../workspace/text.ts';
import { outsideTools } from '../outside-tools.ts';
import type { Services } from '../services.ts';
import { installedSkills } from '../skills/stored.ts';

/** What one run of a session works with. Rejects, saying what to do, when its folder cannot be opened. */
export async function openEnvironment(services: Services, session: string, workspace: string): Promise<Environment> {
  const { network, notify, sandbox, settings } = services;
  const [folder] = await Promise.all([services.folders.open(workspace), settings.refresh(workspace)]);
  // Listed once for as long as the settings stay the same, so that no step waits for a server or meets a new list.
  const tools = new WeakMap<ResolvedSettings, Tool[]>();
  return {
    folder,
    sandbox,
    settings: () => settings.resolve(workspace),
    async tools(config) {
      const all = tools.get(config) ?? [...TOOLS, ...(await outsideTools(services, workspace))];
      tools.set(config, all);
      return all;
    },
    skills: () => installedSkills(services.db),
    bring: (text, blobs, signal) => services.mcp.expand(text, workspace, blobs, signal),
    complete:
      ({ origins }) =>
      async (model, request, options) =>
        model.api === 'on-device'
          ? (await import('../on-device.ts')).completeFor(services, session)(model, request, options)
          : createComplete(network.fetcher(origins, 'model'))(model, request, options),
    fetcher: ({ origins }) => network.fetcher(origins, 'hook'),
    decode: decodeText,
    inspect: async (path, bytes) => (await import('../../workspace/syntax.ts')).inspectFile(path, bytes),
    onDelta: (thread, delta) => notify({ type: 'delta', session, thread, delta }),
    onProgress: (call, text) => notify({ type: 'progress', session, call, text }),
  };
}
