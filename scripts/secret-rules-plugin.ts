import type { Plugin } from 'vite';

/** secretlint's rules import Node's `path`, which a browser lacks. */
export const secretRulesPlugin = (): Plugin => ({
  name: 'secret-rules',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^node:path$/ },
    handler(_, importer) {
      return importer?.includes('@secretlint') ? this.resolve('path-browserify', importer) : undefined;
    },
  },
});
