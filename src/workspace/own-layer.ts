import { hashOf } from '../agent/hash.ts';
import type { Blobs, Bytes, Folder, Layer, LayerOptions } from '../agent/ports/files.ts';

/** Content that no log refers to, and that lasts only as long as this object. */
export function memoryBlobs(): Blobs {
  const stored = new Map<string, Bytes>();
  return {
    async put(bytes) {
      const hash = await hashOf(bytes);
      stored.set(hash, bytes);
      return hash;
    },
    get: async (hash) => stored.get(hash) ?? Promise.reject(new Error(`Nothing is stored under ${hash}.`)),
  };
}

/** The folder as its owner sees it, with no read rules unless some are given. Never for what goes to a model. */
export const ownLayer = (folder: Folder, options: Partial<LayerOptions> = {}): Layer =>
  folder.openLayer({
    blobs: memoryBlobs(),
    overlay: new Map(),
    readRule: () => 'allow',
    rulesKey: 'own-layer',
    onGuardedRead: () => {},
    legacyEncoding: 'cp949',
    ...options,
  });
