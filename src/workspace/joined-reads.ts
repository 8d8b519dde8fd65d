import type { Bytes } from '../agent/ports/files.ts';
import { bytesOf } from './file-bytes.ts';

interface Wish {
  path: string;
  file: File;
  resolve(bytes: Bytes | Promise<Bytes>): void;
}

/** Reads the files that are asked for during one read as one blob, since a request costs more than a small file. */
export function joinedReads(): (path: string, file: File) => Promise<Bytes> {
  const waiting: Wish[] = [];
  let reading = false;

  async function readAll(): Promise<void> {
    reading = true;
    while (waiting.length > 0) {
      const wishes = waiting.splice(0);
      const blob = new Blob(wishes.map(({ file }) => file));
      // One file that has changed fails them all. Then each is read alone, and gets its own answer.
      const joined = await blob.arrayBuffer().catch(() => undefined);
      const whole = joined?.byteLength === wishes.reduce((sum, { file }) => sum + file.size, 0);
      let offset = 0;
      for (const { path, file, resolve } of wishes) {
        resolve(whole ? new Uint8Array(joined.slice(offset, offset + file.size)) : bytesOf(path, file));
        offset += file.size;
      }
    }
    reading = false;
  }

  return (path, file) =>
    new Promise((resolve) => {
      waiting.push({ path, file, resolve });
      if (!reading) void readAll();
    });
}
