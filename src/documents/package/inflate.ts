import { Failure } from '../../agent/failure.ts';

import type { Bytes } from '../../agent/ports/files.ts';
import { damaged } from '../refusal.ts';

export const oversized = (limit: number): Failure =>
  new Failure('failed', `it is too large: it unpacks to more than ${limit / 2 ** 20} MB. Split it into smaller files.`);

/** Feeds the inflater a little at a time, so that a bomb is noticed long before it has filled memory. */
const SLICE = 64 * 1024;

/** Inflates `pieces` as one gzip stream, chunk by chunk. The reader may stop early. */
export async function* inflate(pieces: Bytes[], name: string): AsyncGenerator<Bytes> {
  const slices = pieces.flatMap((piece) =>
    Array.from({ length: Math.ceil(piece.length / SLICE) }, (_, at) => piece.subarray(at * SLICE, (at + 1) * SLICE)),
  );
  let next = 0;
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      const slice = slices[next++];
      if (slice) controller.enqueue(slice);
      else controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream('gzip')).getReader();
  try {
    for (;;) {
      const { value } = await reader.read().catch(() => Promise.reject(damaged(`${name} does not unpack`)));
      if (!value) return;
      yield value;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
