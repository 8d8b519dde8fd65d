import type { KnipConfig } from 'knip';
import { PACK_CONTENTS } from './src/sandbox/node/pack-contents.ts';

/** The packages that the build bundles by name, with no import to find. */
const packed = Object.values(PACK_CONTENTS)
  .flat()
  .flatMap((library) => /^(@[^/]+\/)?[^/]+/.exec(library)?.[0] ?? []);

export default {
  entry: [
    'src/sandbox/{shell,programs}/worker.ts',
    'src/sandbox/git/main.ts',
    'src/sandbox/node/documents-entry.ts',
    'src/service-worker/sw.ts',
    'bench/*.ts',
    'bin/ax-copilot.ts',
  ],
  project: ['{bench,bin,scripts,src,test}/**/*.{ts,tsx,js}'],
  // The patched just-bash imports these two.
  ignoreFiles: ['src/sandbox/shell/node-shims.ts'],
  ignoreIssues: { 'src/sandbox/shell/{taps,traps}.ts': ['exports'] },
  // Only the character maps of pdfjs-dist are used, by their path.
  ignoreDependencies: [...packed, 'pdfjs-dist'],
  ignoreBinaries: ['jq', 'pdftotext', 'rg', 'soffice'],
} satisfies KnipConfig;
