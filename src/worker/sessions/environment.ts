import type { Environment } from '../../agent/ports/environment.ts';
import { createComplete } from '../../models/index.ts';
import { TOOLS } from '../../tools/index.ts';
import { decodeText } from '../../workspace/text.ts';
import type { Services } from '../services.ts';

/** What one run of a session works with. Rejects, saying what to do, when its folder cannot be opened. */
export async function openEnvironment(services: Services, session: string, workspace: string): Promise<Environment> {
  const { network, notify, sandbox, settings } = services;
  const [folder] = await Promise.all([services.folders.open(workspace), settings.refresh(workspace)]);
  return {
    folder,
    sandbox,
    settings: () => settings.resolve(workspace),
    tools: async () => TOOLS,
    complete: ({ origins }) => createComplete(network.fetcher(origins, 'model')),
    fetcher: ({ origins }) => network.fetcher(origins, 'hook'),
    decode: decodeText,
    inspect: async (path, bytes) => (await import('../../workspace/syntax.ts')).inspectFile(path, bytes),
    onDelta: (thread, delta) => notify({ type: 'delta', session, thread, delta }),
    onProgress: (call, text) => notify({ type: 'progress', session, call, text }),
  };
}
