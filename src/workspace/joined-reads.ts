import type { Bytes } from '../agent/ports/files.ts';
import { bytesOf } from './file-bytes.ts';

export type Read = (path: string, file: File) => Promise<Bytes>;

interface Wish {
  path: string;
  file: File;
  resolve(bytes: Bytes | Promise<Bytes>): void;
}

/** A larger file costs more than its request, and would keep the others waiting. */
const MOST_JOINED_BYTES = 2 ** 18;

/** Reads the files that are asked for during one read as one blob, since a request costs more than a small file. */
export function joinedReads(): Read {
  const waiting: Wish[] = [];
  let reading = false;

  async function readAll(): Promise<void> {
    reading = true;
    while (waiting.length > 0) {
      const wishes = waiting.splice(0);
      // One file that has changed fails them all. Then each is read alone, and gets its own answer.
      const blob = wishes.length > 1 ? new Blob(wishes.map(({ file }) => file)) : undefined;
      const joined = await blob?.arrayBuffer().catch(() => undefined);
      const whole = joined?.byteLength === wishes.reduce((sum, { file }) => sum + file.size, 0);
      let offset = 0;
      const reads = wishes.map(({ path, file, resolve }) => {
        const bytes = whole ? new Uint8Array(joined.slice(offset, offset + file.size)) : bytesOf(path, file);
        offset += file.size;
        resolve(bytes);
        return bytes;
      });
      await Promise.allSettled(reads);
    }
    reading = false;
  }

  return (path, file) =>
    new Promise((resolve) => {
      if (file.size > MOST_JOINED_BYTES) return resolve(bytesOf(path, file));
      waiting.push({ path, file, resolve });
      if (!reading) void readAll();
    });
}
