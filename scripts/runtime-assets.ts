// What the sandbox's programs load on first use, under dist/runtimes/.
import type { Plugin } from 'vite';
import { PACK_CONTENTS } from '../src/sandbox/node/pack-contents.ts';
import { buildPack, typeScriptLibraries } from './runtime-packs.ts';

type Content = Uint8Array | string;

const ASSETS = new Map<string, () => Content | Promise<Content>>([
  ...Object.entries(PACK_CONTENTS).map(([name, libraries]) => [`${name}.js`, () => buildPack(libraries)] as const),
  ['typescript-libraries.json', typeScriptLibraries],
]);

/** The asset at a path under dist/, if there is one. */
export async function runtimeAsset(path: string): Promise<Content | undefined> {
  return path.startsWith('runtimes/') ? ASSETS.get(path.slice('runtimes/'.length))?.() : undefined;
}

export const runtimeAssets = (): Plugin => ({
  name: 'runtime-assets',
  async generateBundle() {
    for (const [name, make] of ASSETS)
      this.emitFile({ type: 'asset', fileName: `runtimes/${name}`, source: await make() });
  },
  configureServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      runtimeAsset(request.url?.slice(1) ?? '').then((content) => (content ? response.end(content) : next()), next);
    });
  },
});
