import { build, type Plugin } from 'vite';

/** Bundles `ax-copilot` into `dist-bin/` with what it imports, so that the package installs with no registry. */
export const commandPlugin = (): Plugin => ({
  name: 'command',
  apply: 'build',
  async writeBundle() {
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      ssr: { noExternal: true },
      build: { ssr: 'bin/ax-copilot.ts', outDir: 'dist-bin', target: 'node20', license: { fileName: 'licenses.md' } },
    });
  },
});
