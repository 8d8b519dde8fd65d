import type { Plugin } from 'vite';

const ABSENT = '\0absent-in-a-browser';

/** secretlint's rules import Node's `fs` and `path` for key files on disk. Here they are only ever given text. */
export const secretRulesPlugin = (): Plugin => ({
  name: 'secret-rules',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^node:(fs|path)$/ },
    handler: (_, importer) => (importer?.includes('@secretlint') ? ABSENT : undefined),
  },
  load: (id) => (id === ABSENT ? 'export default {};' : undefined),
});
