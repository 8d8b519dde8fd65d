// The two ways onto the shelf: from an address, and from a file.
import { messageOf } from '../../agent/failure.ts';
import type { ModelSource } from './catalogue.ts';
import { DeviceProblem, demandRoom, digestOf, findFile, type Rest, storeFile } from './shelf.ts';

export interface Watch {
  signal: AbortSignal;
  /** `share` runs from 0 to 1, and is unset while the end is not known. */
  onProgress(stage: 'downloading' | 'copying' | 'loading' | 'reading', share?: number): void;
}

const STALL_MS = 60_000;
/** The part of a copy's time that goes into its digest. */
const HASHING = 0.8;

export async function download(source: ModelSource, fetcher: typeof fetch, watch: Watch): Promise<void> {
  const { name, sha256, url } = source;
  const failed = (why: string, kind: DeviceProblem['why'] = 'unreachable') =>
    new DeviceProblem(kind, `${name} could not be downloaded from ${new URL(url).origin}: ${why}`);
  const stalled = new AbortController();
  const signal = AbortSignal.any([watch.signal, stalled.signal]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(failed(`nothing came for ${STALL_MS / 1000} s.`)), STALL_MS);
  };
  let total = source.bytes;

  const rest: Rest = async (wanted) => {
    if (total) await demandRoom(total - wanted);
    heard();
    const headers = wanted ? { range: `bytes=${wanted}-` } : undefined;
    const response = await fetcher(url, { headers, signal, redirect: 'follow' });
    // Everything had arrived already, and only the check was left.
    if (wanted && response.status === 416) {
      await response.body?.cancel();
      return { from: wanted, body: new Blob().stream() };
    }
    const from = response.status === 206 ? wanted : 0;
    const length = Number(response.headers.get('content-length'));
    if (!response.ok || !response.body)
      throw failed(
        `HTTP ${response.status}.`,
        response.status < 500 && response.status !== 429 ? 'refused' : undefined,
      );
    if (response.headers.get('content-type')?.includes('text/html'))
      throw failed('a web page came in its place.', 'refused');
    if (!total && length) {
      total = from + length;
      await demandRoom(total - wanted);
    }
    return { from, body: response.body };
  };
  const onBytes = (done: number) => {
    heard();
    watch.onProgress('downloading', total && Math.min(1, done / total));
  };
  try {
    await storeFile({ name, sha256, rest, signal, onBytes });
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof TypeError ? failed(messageOf(error)) : error;
  } finally {
    clearTimeout(timer);
    // Lets go of an answer that was not read to its end.
    stalled.abort();
  }
}

/** Copies the file into the browser, which could not open it again by itself. */
export async function copyIn(file: File, { signal, onProgress }: Watch): Promise<{ name: string; sha256: string }> {
  if ((await file.slice(0, 4).text()) !== 'GGUF')
    throw new DeviceProblem('not-gguf', `${file.name} is not a GGUF file.`);
  const name = file.name.replace(/\.gguf$/i, '') || 'model';
  const sha256 = await digestOf(file, signal, (done) => onProgress('copying', (HASHING * done) / file.size));
  if (await findFile(sha256)) return { name, sha256 };
  const rest: Rest = async (kept) => {
    await demandRoom(file.size - kept);
    return { from: 0, body: file.stream() };
  };
  const onBytes = (done: number) => onProgress('copying', HASHING + ((1 - HASHING) * done) / file.size);
  await storeFile({ name, sha256, rest, checked: true, signal, onBytes });
  return { name, sha256 };
}
