// What the first run of a tab would otherwise wait for, done while its user types. It sends nothing and changes no file.
import { LIMITS } from '../agent/limits.ts';
import type { Layer } from '../agent/ports/files.ts';
import type { Sandbox, ShellResult } from '../agent/ports/sandbox.ts';
import { decodeText } from '../workspace/text.ts';
import type { Services } from './services.ts';
import { guardedLayer } from './warm-index.ts';

/** A failing test of our own, outside the folder, has a runner's code loaded and compiled. None of the project's runs. */
const REHEARSALS = { vitest: 'vitest run --globals', jest: 'jest' };

export async function rehearse(sandbox: Sandbox, layer: Layer): Promise<ShellResult | undefined> {
  const manifest = decodeText(await layer.read('package.json'), 'cp949') ?? '';
  const [, runner] = Object.entries(REHEARSALS).find(([name]) => manifest.includes(name)) ?? [];
  if (!runner) return undefined;
  return sandbox.run({
    command: `cd /tmp && echo "test('a', () => expect(1).toBe(2))" > a.test.js && npx ${runner}`,
    layer,
    timeoutMs: LIMITS.sandboxAnswerMs,
    signal: new AbortController().signal,
    python: false,
  });
}

/** Never rejects: a failure here is met again, and told, by the run. */
export async function prepare({ folders, network, sandbox, settings }: Services, workspace: string): Promise<void> {
  await Promise.allSettled([
    settings.resolve(workspace).then(({ origins }) => network.prepare(origins)),
    import('../tools/searching/search.ts'),
    sandbox.warm().then(async () => {
      const layer = guardedLayer(await folders.open(workspace), await settings.resolve(workspace));
      if (layer) await rehearse(sandbox, layer);
    }),
  ]);
}
