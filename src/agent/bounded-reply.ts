import { LIMITS } from './limits.ts';

export const REPLY_TOO_LARGE = `The server’s reply is over the limit of ${LIMITS.replyBytes / 2 ** 20} MB.`;

/** The same response, whose body fails at the limit instead of filling the memory. */
export function bounded(response: Response): Response {
  if (!response.body) return response;
  let length = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, stream) {
      length += bytes.length;
      if (length <= LIMITS.replyBytes) return stream.enqueue(bytes);
      stream.error(new Error(REPLY_TOO_LARGE));
    },
  });
  return Object.defineProperty(new Response(response.body.pipeThrough(counter), response), 'url', {
    value: response.url,
  });
}
