import { build, type Plugin } from 'vite';
import { noteShipped } from './licences/shipped.ts';

/** Bundles `ax-copilot` into `dist-bin/` with what it imports, so that the package installs with no registry. */
export const commandPlugin = (): Plugin => ({
  name: 'command',
  apply: 'build',
  async generateBundle() {
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      plugins: [noteShipped()],
      ssr: { noExternal: true },
      build: { ssr: 'bin/ax-copilot.ts', outDir: 'dist-bin', target: 'node20' },
    });
  },
});
