// The model files that this browser keeps. One is known by its digest, and gets its final name only once that is checked.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { MODELS_FOLDER } from './folder.ts';

export interface Shelved {
  sha256: string;
  name: string;
  bytes: number;
  /** False for a download that can be resumed. */
  whole: boolean;
}

/** Why a model could not be had or run. The screen has its own words for each. */
export class DeviceProblem extends Error {
  readonly why:
    | 'not-gguf'
    | 'no-room'
    | 'damaged'
    | 'unreachable'
    | 'refused'
    | 'policy'
    | 'missing'
    | 'unsupported'
    | 'engine';

  constructor(why: DeviceProblem['why'], message: string) {
    super(message);
    this.why = why;
  }
}

/** What workers have, and TypeScript's library for pages lacks. */
interface WorkerFileHandle extends FileSystemFileHandle {
  move(name: string): Promise<void>;
  createSyncAccessHandle(): Promise<{
    write(bytes: Uint8Array, options: { at: number }): number;
    flush(): void;
    close(): void;
  }>;
}

const ENTRY = /^([0-9a-f]{64}) (.*)\.(gguf|part)$/;
const LONGEST_NAME = 80;
/** Kept free, so that a model never leaves the sessions without room. */
const SPARE_BYTES = 100 * 2 ** 20;

const entryOf = (digest: string, name: string, kind: 'gguf' | 'part') =>
  `${digest} ${name.replace(/[^\p{L}\p{N} ._-]/gu, '_').slice(0, LONGEST_NAME)}.${kind}`;

const openFolder = async (create = false) =>
  (await navigator.storage.getDirectory()).getDirectoryHandle(MODELS_FOLDER, { create });

async function entries() {
  const found: { handle: WorkerFileHandle; sha256: string; name: string; whole: boolean }[] = [];
  const folder = await openFolder().catch(() => undefined);
  for await (const handle of folder?.values() ?? []) {
    const [, digest, name = '', kind] = ENTRY.exec(handle.name) ?? [];
    if (digest) found.push({ handle: handle as WorkerFileHandle, sha256: digest, name, whole: kind === 'gguf' });
  }
  return found;
}

export async function listShelf(): Promise<Shelved[]> {
  const listed: Shelved[] = [];
  for (const { handle, ...rest } of await entries()) {
    // A download may have ended, and renamed its file, since the folder was read.
    const file = await handle.getFile().catch(() => undefined);
    if (file) listed.push({ ...rest, bytes: file.size });
  }
  return listed;
}

export const findFile = async (digest: string): Promise<File | undefined> =>
  (await entries()).find((entry) => entry.sha256 === digest && entry.whole)?.handle.getFile();

export async function removeFile(digest: string): Promise<void> {
  for (const { handle, sha256 } of await entries())
    if (sha256 === digest) await (await openFolder()).removeEntry(handle.name);
}

const noRoom = (detail: string) =>
  new DeviceProblem('no-room', `The browser has no room for the model${detail}. Free some disk space, then try again.`);

export async function demandRoom(bytes: number): Promise<void> {
  const { quota = Number.POSITIVE_INFINITY, usage = 0 } = await navigator.storage.estimate();
  const lacking = bytes + SPARE_BYTES - (quota - usage);
  if (lacking > 0) throw noRoom(`: ${Math.ceil(lacking / 2 ** 20)} MB are lacking`);
}

async function* piecesOf(stream: ReadableStream<Uint8Array>, signal: AbortSignal) {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      signal.throwIfAborted();
      yield next.value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function digestSoFar(file: File, signal: AbortSignal, onBytes: (done: number) => void) {
  const hash = sha256.create();
  let done = 0;
  for await (const piece of piecesOf(file.stream(), signal)) {
    hash.update(piece);
    done += piece.length;
    onBytes(done);
  }
  return hash;
}

export const digestOf = async (...input: Parameters<typeof digestSoFar>): Promise<string> =>
  bytesToHex((await digestSoFar(...input)).digest());

/** The bytes of a file from some point on. `from` is 0 where the source cannot start in the middle. */
export type Rest = (wanted: number) => Promise<{ from: number; body: ReadableStream<Uint8Array> }>;

interface Storing {
  sha256: string;
  name: string;
  rest: Rest;
  /** The digest was just taken from these very bytes. */
  checked?: boolean;
  signal: AbortSignal;
  onBytes(done: number): void;
}

/** Returns whether the file is now the right one. */
async function append(
  handle: WorkerFileHandle,
  { sha256: digest, rest, checked, signal, onBytes }: Storing,
): Promise<boolean> {
  const kept = await handle.getFile();
  let hash = await digestSoFar(kept, signal, onBytes);
  const { from, body } = await rest(kept.size);
  if (from === 0) {
    hash = sha256.create();
    await (await handle.createWritable()).close();
  }
  // Unlike a writable stream, this writes in place, so what has arrived outlives a kill.
  const access = await handle.createSyncAccessHandle();
  try {
    let at = from;
    for await (const piece of piecesOf(body, signal)) {
      if (access.write(piece, { at }) !== piece.length) throw noRoom('');
      if (!checked) hash.update(piece);
      at += piece.length;
      onBytes(at);
    }
    access.flush();
  } finally {
    access.close();
  }
  return checked || bytesToHex(hash.digest()) === digest;
}

/** Stores a file, going on from what an earlier try left. Tabs take turns, so the second finds it done. */
export async function storeFile(storing: Storing): Promise<void> {
  const { sha256: digest, name, signal } = storing;
  await navigator.locks.request(`ax-model:${digest}`, { signal }, async () => {
    const known = (await entries()).find((entry) => entry.sha256 === digest);
    if (known?.whole) return;
    const folder = await openFolder(true);
    const handle =
      known?.handle ??
      ((await folder.getFileHandle(entryOf(digest, name, 'part'), { create: true })) as WorkerFileHandle);
    try {
      if (!(await append(handle, storing)))
        throw new DeviceProblem('damaged', `What arrived is not ${name}: its SHA-256 differs. It was thrown away.`);
    } catch (error) {
      const problem = error instanceof Error && error.name === 'QuotaExceededError' ? noRoom('') : error;
      const isUseless = problem instanceof DeviceProblem && ['damaged', 'no-room'].includes(problem.why);
      if (isUseless || (await handle.getFile()).size === 0) await removeFile(digest);
      throw problem;
    }
    await handle.move(entryOf(digest, name, 'gguf'));
  });
}
