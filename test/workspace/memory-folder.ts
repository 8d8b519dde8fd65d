import { hashOf } from '../../src/agent/hash.ts';
import type { Blobs, Bytes, LayerOptions } from '../../src/agent/ports/files.ts';
import { openFolder } from '../../src/workspace/folder.ts';
import { type Files, MemoryDisk } from './memory-handle.ts';

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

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

/** The real folder and layer over a disk in memory. `layer()` opens one with no rules, unless it is given some. */
export function memoryFolder(files: Files | MemoryDisk = {}, blobs = memoryBlobs()) {
  const disk = files instanceof MemoryDisk ? files : new MemoryDisk(files);
  const folder = openFolder(disk.handle());
  const layer = (options: Partial<LayerOptions> = {}) =>
    folder.openLayer({
      blobs,
      overlay: new Map(),
      readRule: () => 'allow',
      rulesKey: options.readRule ? crypto.randomUUID() : 'none',
      onGuardedRead: () => {},
      legacyEncoding: 'cp949',
      ...options,
    });
  return { disk, folder, blobs, layer };
}
