import type { Bytes } from '../agent/ports/files.ts';

/** Contents that this module made with room to spare, and that nothing has been appended to yet. */
const growable = new WeakSet<Bytes>();

/** Appending doubles the room, so that a file written in many pieces costs no more than one written at once. */
export function spliceBytes(content: Bytes, data: Uint8Array, position: number): Bytes {
  const length = Math.max(content.length, position + data.length);
  const appends = position === content.length;
  const fits = appends && growable.delete(content) && length <= content.buffer.byteLength;
  const result = new Uint8Array(
    fits ? content.buffer : new ArrayBuffer(appends ? length + content.length : length),
    0,
    length,
  );
  if (!fits) result.set(content);
  result.set(data, position);
  growable.add(result);
  return result;
}

/** Cut, or filled with zeros. */
export function withLength(content: Bytes, length: number): Bytes {
  const bytes = new Uint8Array(length);
  bytes.set(content.subarray(0, length));
  return bytes;
}
