// The sandbox has no origin to import from, so each of its workers is one classic script, under dist/sandbox/.
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { justBashPatches } from './just-bash-patches.ts';
import { sideBuild } from './side-build.ts';

const ENTRIES: Record<string, string> = {
  'sandbox/shell.js': '../src/sandbox/shell/worker.ts',
  'sandbox/programs.js': '../src/sandbox/programs/worker.ts',
  'sandbox/git.js': '../src/sandbox/git/main.ts',
};

export async function bundleScript(entry: string, define: Record<string, string> = {}): Promise<string> {
  const output = await sideBuild({
    plugins: [justBashPatches()],
    define,
    build: {
      rolldownOptions: {
        transform: {
          // isomorphic-git expects Node's global.
          inject: entry.includes('/git/') ? { Buffer: ['buffer', 'Buffer'] } : {},
          // A classic script has none. One that is given an address finds its assets through it.
          define: 'import.meta.url' in define ? { 'import.meta.resolve': 'undefined' } : { 'import.meta': '{}' },
        },
        input: entry,
        preserveEntrySignatures: 'strict',
        output: { format: 'iife', name: 'exported' },
      },
    },
  });
  return output[0].code;
}

/** The script at a path under dist/, if there is one. */
export function sandboxScript(path: string): Promise<string> | undefined {
  const entry = Object.hasOwn(ENTRIES, path) ? ENTRIES[path] : undefined;
  return entry === undefined ? undefined : bundleScript(fileURLToPath(new URL(entry, import.meta.url)));
}

export const sandboxScripts = (): Plugin => ({
  name: 'sandbox-scripts',
  async generateBundle() {
    for (const fileName of Object.keys(ENTRIES))
      this.emitFile({ type: 'asset', fileName, source: await sandboxScript(fileName) });
  },
  configureServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      const script = sandboxScript(request.url?.slice(1) ?? '');
      if (!script) return next();
      script.then((code) => response.setHeader('content-type', 'text/javascript').end(code), next);
    });
  },
});
