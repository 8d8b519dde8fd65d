import type { Plugin } from 'vite';
import { sideBuild } from './side-build.ts';

/** Bundles `ax-copilot` into `dist-bin/` with what it imports, so that the package installs with no registry. */
export const commandPlugin = (): Plugin => ({
  name: 'command',
  apply: 'build',
  async generateBundle() {
    await sideBuild({
      ssr: { noExternal: true },
      build: { ssr: 'bin/ax-copilot.ts', outDir: 'dist-bin', write: true, target: 'node20' },
    });
  },
});
