import type { Bytes } from './ports/files.ts';

export function joinBytes(chunks: Uint8Array[]): Bytes {
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

/** One character for each byte. */
export function toLatin1(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 8192));
  return text;
}

export function fromLatin1(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const PACKED_PIECE = 16 * 1024;

/** A browser unpacks the whole of each piece that it is given, to a thousand times its size, before any is read. */
export function unpacking(packed: Blob, format: CompressionFormat): ReadableStream<Bytes> {
  const inPieces = new TransformStream<Bytes, Bytes>({
    transform(bytes, stream) {
      for (let at = 0; at < bytes.length; at += PACKED_PIECE) stream.enqueue(bytes.subarray(at, at + PACKED_PIECE));
    },
  });
  return packed.stream().pipeThrough(inPieces).pipeThrough(new DecompressionStream(format));
}
