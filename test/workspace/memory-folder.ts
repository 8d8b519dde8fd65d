import type { Bytes, LayerOptions } from '../../src/agent/ports/files.ts';
import { openFolder } from '../../src/workspace/folder.ts';
import { memoryBlobs, ownLayer } from '../../src/workspace/own-layer.ts';
import { type Files, MemoryDisk } from './memory-handle.ts';

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

/** The real folder and layer over a disk in memory. `layer()` opens one with no rules, unless it is given some. */
export function memoryFolder(files: Files | MemoryDisk = {}, blobs = memoryBlobs()) {
  const disk = files instanceof MemoryDisk ? files : new MemoryDisk(files);
  const folder = openFolder(disk.handle());
  const layer = (options: Partial<LayerOptions> = {}) =>
    ownLayer(folder, { blobs, rulesKey: options.readRule ? crypto.randomUUID() : 'none', ...options });
  return { disk, folder, blobs, layer };
}
