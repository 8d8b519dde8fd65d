import type { Plugin, Rolldown } from 'vite';

/** The directories of the packages that any bundle of this build drew on, each from its first `node_modules/`. */
export const shippedPackages = new Set<string>();

const PACKAGE = /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/;

/** The packages whose code or files are in some output. */
export function packagesIn(output: (Rolldown.OutputChunk | Rolldown.OutputAsset)[]): string[] {
  const sources = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : file.originalFileNames));
  return [...new Set(sources.flatMap((source) => PACKAGE.exec(source.replaceAll('\\', '/'))?.[0] ?? []))];
}

/** Belongs in every bundle that is shipped: the workers', the sandbox's and the command's. */
export const noteShipped = (): Plugin => ({
  name: 'note-shipped',
  generateBundle(_, bundle) {
    for (const directory of packagesIn(Object.values(bundle))) shippedPackages.add(directory);
  },
});
