import { WORKSPACE } from '../../../agent/paths.ts';
import type { Runtime } from '../runtime.ts';
import { decodeSource } from './compile.ts';

const STYLES = /\.(css|s[ac]ss|less)$/;
const MEDIA = /\.(png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|mp[34]|wav|pdf|txt)$/;

export const isAsset = (specifier: string, file: string): boolean =>
  /\?(raw|url)$/.test(specifier) || STYLES.test(file) || MEDIA.test(file);

/** The default export that Vite gives a file that is not code. A style sheet's classes keep their names. */
export function loadAsset({ host, options }: Runtime, specifier: string, file: string): unknown {
  if (specifier.endsWith('?raw')) {
    options.onRead?.(file);
    return decodeSource(host.files.read(file));
  }
  if (!STYLES.test(file)) return file.slice(WORKSPACE.length);
  return new Proxy({}, { get: (_, name) => (typeof name === 'string' && name !== '__esModule' ? name : undefined) });
}
