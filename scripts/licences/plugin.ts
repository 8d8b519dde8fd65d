import { join, posix } from 'node:path';
import type { Plugin } from 'vite';
import { bundleScript } from '../sandbox-scripts.ts';
import { INSIDE } from './inside.ts';
import { LICENCES, listLicences } from './notice.ts';
import { packageNotices } from './packages.ts';
import { packagesIn, shippedPackages } from './shipped.ts';
import { wheelNotices } from './wheels.ts';

/** Hosts name no charset for a text file, and a browser would guess. */
const BYTE_ORDER_MARK = '\ufeff';

const isAccountedFor = (wasm: string) =>
  Object.values(INSIDE).some((inside) => inside?.wasm?.test(posix.basename(wasm)));

/** Writes `dist/licences.txt`, and fails the build on a licence that is unfit. */
export function licencesPlugin(): Plugin {
  let root = '';
  return {
    name: 'licences',
    configResolved(config) {
      root = config.root;
    },
    generateBundle: {
      order: 'post',
      async handler(_, bundle) {
        // The service worker is built last, from the finished files, so it is bundled here too, to see what it holds.
        await bundleScript(join(root, 'src/service-worker/sw.ts'));
        const files = Object.values(bundle);
        for (const { fileName } of files)
          if (fileName.endsWith('.wasm') && !isAccountedFor(fileName))
            this.warn(`${fileName} would be shipped unlisted. Say what it is made of in scripts/licences/inside.ts.`);
        const packages = [...shippedPackages, ...packagesIn(files)].map((directory) => join(root, directory));
        const wheels = files.flatMap((file) =>
          file.type === 'asset' && typeof file.source !== 'string' ? wheelNotices(file.fileName, file.source) : [],
        );
        const list = listLicences([...packageNotices(packages), ...wheels]);
        this.emitFile({ type: 'asset', fileName: LICENCES, source: `${BYTE_ORDER_MARK}${list}\n` });
      },
    },
  };
}
