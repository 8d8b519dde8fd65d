// What the sandbox's programs load on first use, under dist/runtimes/.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { PACK_CONTENTS } from '../src/sandbox/node/pack-contents.ts';
import { pythonWheels } from './python-wheels.ts';
import { buildPack, typeScriptLibraries } from './runtime-packs.ts';
import { bundleScript } from './sandbox-scripts.ts';

type Content = Uint8Array | string;

const ASSETS = new Map<string, () => Content | Promise<Content>>([
  ...Object.entries(PACK_CONTENTS).map(([name, libraries]) => [`${name}.js`, () => buildPack(libraries)] as const),
  ['typescript-libraries.json', typeScriptLibraries],
  [
    'documents.js',
    () =>
      bundleScript(fileURLToPath(new URL('../src/sandbox/node/documents-entry.ts', import.meta.url)), {
        'import.meta.url': 'appUrl',
      }),
  ],
  ['python-wheels.zip', pythonWheels],
  ...['pyodide.asm.wasm', 'python_stdlib.zip'].map(
    (name) => [name, () => readFile(new URL(`../node_modules/pyodide/${name}`, import.meta.url))] as const,
  ),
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
