import { VitePWA } from 'vite-plugin-pwa';
import { appManifest } from './app-manifest.ts';
import { UNTIMED } from './side-build.ts';

/** A script above this size waits for its first use, unless the app cannot start or run a command without it. */
const LIGHT_BYTES = 250_000;
const ESSENTIAL = /^(assets\/(index|main)-[^/]*|sandbox\/[^/]*|runtimes\/(node|jest|vitest))\.js$/;
const LIGHT_KINDS = /^(assets\/)?[^/]+\.(html|css|js|svg|png|webmanifest)$/;

const isHeavy = (url: string, bytes: number) => !ESSENTIAL.test(url) && (bytes > LIGHT_BYTES || !LIGHT_KINDS.test(url));

/** The web app manifest, and the service worker with its list of the build's files. */
export const offlinePlugin = () =>
  VitePWA({
    strategies: 'injectManifest',
    srcDir: 'src/service-worker',
    filename: 'sw.ts',
    injectRegister: false,
    includeManifestIcons: false,
    manifest: appManifest,
    // Where the host asks for a sign-in, the manifest needs the cookie too.
    useCredentials: true,
    injectManifest: {
      rollupFormat: 'iife',
      rollupOptions: UNTIMED,
      globPatterns: ['**/*'],
      globIgnores: ['policy.json', 'manifest.webmanifest', 'sw.js'],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      manifestTransforms: [
        (files) => ({
          manifest: files.map((file) => ({ ...file, bytes: file.size, heavy: isHeavy(file.url, file.size) })),
        }),
      ],
    },
  });
