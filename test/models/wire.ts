// The real adapters over a `fetch` that answers from memory.
import type { Blobs } from '../../src/agent/ports/files.ts';
import type { Delta, ModelRequest } from '../../src/agent/ports/model.ts';
import { ModelSettings } from '../../src/agent/settings/schema.ts';
import { createComplete } from '../../src/models/index.ts';

export const KEY = 'key-for-this-test-only';
export const IMAGE = { hash: '0'.repeat(64), mediaType: 'image/png' };
/** The bytes of `IMAGE`, in base64. */
export const IMAGE_DATA = 'AQID';
const blobs: Blobs = { get: async () => new Uint8Array([1, 2, 3]), put: async () => IMAGE.hash };

export const READ = {
  name: 'Read',
  description: 'Reads a file.',
  parameters: { type: 'object', properties: { file_path: { type: 'string' } }, required: ['file_path'] },
};

export const sse = (...events: unknown[]): string =>
  events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join('');

export const chunk = (delta: object, finish_reason: string | null = null) => ({ choices: [{ delta, finish_reason }] });
export const chatStream = (...deltas: object[]): string =>
  sse(...deltas.map((delta) => chunk(delta)), chunk({}, 'stop'), '[DONE]');

/** A response whose body arrives `size` bytes at a time. */
export function inPieces(text: string, size: number): Response {
  const bytes = new TextEncoder().encode(text);
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += size) pieces.push(bytes.subarray(at, at + size));
  return new Response(ReadableStream.from(pieces));
}

interface Sent {
  url: string;
  headers: Record<string, string>;
  text: string;
  body: ReturnType<typeof JSON.parse>;
  signal: AbortSignal;
}

interface Options {
  model?: Partial<ModelSettings>;
  request?: Partial<ModelRequest>;
  signal?: AbortSignal;
}

export async function completeWith(answer: (sent: Sent) => Response | string, options: Options = {}) {
  const sent: Sent[] = [];
  const deltas: Delta[] = [];
  const fetcher = async (url, { headers, body, signal }) => {
    const text = Buffer.from(body).toString();
    const request = { url, headers, text, body: JSON.parse(text), signal };
    sent.push(request);
    const response = answer(request);
    return typeof response === 'string' ? new Response(response) : response;
  };
  const base = { id: 'm', api: 'openai-chat', baseUrl: 'http://model.test/v1', name: 'm', apiKey: KEY };
  const reply = await createComplete(fetcher as typeof fetch)(
    ModelSettings.parse({ ...base, ...options.model }),
    { system: 'Be brief.', tools: [READ], messages: [{ role: 'user', text: '안녕' }], ...options.request },
    { signal: options.signal ?? new AbortController().signal, blobs, onDelta: (delta) => deltas.push(delta) },
  );
  return { reply, sent, deltas };
}
