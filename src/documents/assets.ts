import type { Bytes } from '../agent/ports/files.ts';

/** Loads a file that the build ships. Under Node, as in tests and benchmarks, it is still in its package. */
export async function loadAsset(url: URL): Promise<Bytes> {
  if (url.protocol === 'file:') return new Uint8Array(await process.getBuiltinModule('node:fs/promises').readFile(url));
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok || response.headers.get('content-type')?.includes('html'))
    throw new Error(`the app's file ${url.pathname} did not load. Go online once and reload the page.`);
  return new Uint8Array(await response.arrayBuffer());
}
