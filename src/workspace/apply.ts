import { Failure } from '../agent/failure.ts';
import { hashOf } from '../agent/hash.ts';
import type { Change, Content } from '../agent/log/records.ts';
import { folded, nameOf, parentOf } from '../agent/paths.ts';
import type { Blobs } from '../agent/ports/files.ts';
import { isFile } from '../agent/rewind/file-history.ts';
import { sideBySide } from '../agent/side-by-side.ts';
import { type Disk, type Found, SWAP_SUFFIX, stampOf } from './disk.ts';
import { diskFailure } from './file-bytes.ts';
import { joinedReads, type Read } from './joined-reads.ts';

/** One path on its way. `now` follows the disk, so that a failure can be undone from wherever it struck. */
interface Progress extends Change {
  now: Content;
  /** The file as we last saw it. Any other means that someone else has written since. */
  stamp?: string;
  /** Whether `now` is our doing, and so ours to undo. */
  ours: boolean;
}

/** Hears how far a change set has come, while it takes long enough to be noticed. */
export type OnWriting = (files: number, total: number) => void;

const TELL_EVERY_MS = 400;

const EMPTY = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

const stale = (path: string) =>
  new Failure('stale-file', `${path} was changed by someone else meanwhile, so nothing was written. Read it again.`);

/** Writes a change set, or leaves the folder as it was. The caller lets only one run at a time. */
export async function applyChanges(
  disk: Disk,
  changes: Change[],
  blobs: Blobs,
  recovering: boolean,
  onWriting: OnWriting,
): Promise<void> {
  const paths = changes.map((change): Progress => ({ ...change, now: change.before, ours: false }));
  const read = joinedReads();
  if (recovering) await clearSwapFiles(disk, changes);
  const tell = () => onWriting(paths.filter(({ now, after }) => now === after).length, paths.length);
  const telling = paths.length > 1 ? setInterval(tell, TELL_EVERY_MS) : undefined;
  try {
    await each(paths, (path) => survey(disk, read, path, recovering));
    await moveAll(disk, blobs, paths, 'after');
  } catch (error) {
    const started = paths.filter(({ ours }) => ours);
    await moveAll(disk, blobs, started, 'before');
    const left = started.filter(({ now, before }) => now !== before).map(({ path }) => path);
    if (left.length === 0 || !(error instanceof Failure)) throw error;
    throw new Failure(error.kind, `${error.message} These could not be put back: ${left.join(', ')}.`);
  } finally {
    clearInterval(telling);
  }
}

const each = (paths: Progress[], step: (path: Progress) => Promise<void>) =>
  sideBySide(paths, (path) => step(path).catch((error) => Promise.reject(diskFailure('change', path.path, error))));

async function survey(disk: Disk, read: Read, progress: Progress, recovering: boolean): Promise<void> {
  const { path, before, after } = progress;
  const found = await disk.find(path);
  const now = found.kind === 'file' ? await hashOf(await read(path, found.file)) : (found.kind ?? null);
  // A file is created empty, and one kind is removed before the other is made. A kill can fall between the two.
  const halfway = now === EMPTY ? !isFile(before) || !isFile(after) : now === null && isFile(before) !== isFile(after);
  if (now !== before && now !== after && !(recovering && halfway)) throw stale(path);
  progress.now = now;
  progress.ours = recovering && now !== before;
  if (found.kind === 'file') progress.stamp = stampOf(found.file);
}

/** Clears what is in the way from the deepest level up, then builds from the top down. */
async function moveAll(disk: Disk, blobs: Blobs, paths: Progress[], side: 'before' | 'after'): Promise<void> {
  const depthOf = ({ path }: Progress) => path.split('/').length;
  const depths = [...new Set(paths.map(depthOf))].sort((one, other) => one - other);
  const levels = depths.map((depth) => paths.filter((path) => depthOf(path) === depth && path.now !== path[side]));
  const run = async (level: Progress[], step: (path: Progress) => Promise<void>) => {
    const done = each(level, step);
    // Undoing goes on past a failure, to put back all that it can.
    await (side === 'after' ? done : done.catch(() => {}));
  };
  for (const level of levels.toReversed()) {
    const inTheWay = level.filter((path) => path.now !== null && !(isFile(path.now) && isFile(path[side])));
    await run(inTheWay, (path) => remove(disk, path));
  }
  for (const level of levels) {
    const wanted = level.filter((path) => path[side] !== null);
    // Names that one disk may take for the same go one at a time, so that the second finds the first.
    for (const batch of withDistinctNames(wanted)) await run(batch, (path) => put(disk, blobs, path, path[side]));
  }
}

function withDistinctNames(paths: Progress[]): Progress[][] {
  const batches: Progress[][] = [];
  const counts = new Map<string, number>();
  for (const progress of paths) {
    const name = folded(progress.path);
    const turn = counts.get(name) ?? 0;
    counts.set(name, turn + 1);
    batches[turn] ??= [];
    batches[turn].push(progress);
  }
  return batches;
}

/** Looks once more, just before the write. */
async function reach(disk: Disk, { path, now, stamp }: Progress) {
  const found = await disk.find(path);
  if (found.kind === 'file' ? !isFile(now) || stampOf(found.file) !== stamp : (found.kind ?? null) !== now)
    throw stale(path);
  if (!found.kind && found.taken)
    throw new Failure('failed', `Could not create ${path}: this disk has that name already, in another case or form.`);
  return found;
}

async function placeOf(disk: Disk, { path }: Found) {
  const parent = await disk.find(parentOf(path));
  if (parent.kind !== 'directory') throw stale(parent.path);
  return { parent, name: nameOf(path) };
}

async function remove(disk: Disk, progress: Progress): Promise<void> {
  const { parent, name } = await placeOf(disk, await reach(disk, progress));
  // Never recursive: a directory in which someone has put a file stays.
  await parent.handle.removeEntry(name);
  Object.assign(progress, { now: null, ours: true });
  await disk.note(parent.path, name);
}

async function create(disk: Disk, found: Found, progress: Progress): Promise<FileSystemFileHandle> {
  const { parent, name } = await placeOf(disk, found);
  const handle = await parent.handle.getFileHandle(name, { create: true });
  Object.assign(progress, { now: EMPTY, ours: true });
  await disk.note(parent.path, name, handle);
  return handle;
}

async function put(disk: Disk, blobs: Blobs, progress: Progress, content: Content): Promise<void> {
  const bytes = isFile(content) ? await blobs.get(content) : undefined;
  const found = await reach(disk, progress);
  if (!bytes) {
    const { parent, name } = await placeOf(disk, found);
    await disk.note(parent.path, name, await parent.handle.getDirectoryHandle(name, { create: true }));
    Object.assign(progress, { now: 'directory', ours: true });
    return;
  }
  const handle = found.kind === 'file' ? found.handle : await create(disk, found, progress);
  try {
    if (progress.now !== content) await overwrite(handle, bytes);
    Object.assign(progress, { now: content, ours: true });
  } finally {
    if (progress.ours) progress.stamp = stampOf(await handle.getFile());
  }
}

/** The file keeps its old content until the stream closes. */
export async function overwrite(handle: FileSystemFileHandle, data: FileSystemWriteChunkType): Promise<void> {
  const writable = await handle.createWritable();
  try {
    await writable.write(data);
    await writable.close();
  } catch (error) {
    await writable.abort().catch(() => {});
    throw error;
  }
}

async function clearSwapFiles(disk: Disk, changes: Change[]): Promise<void> {
  const written = new Set(changes.map(({ path }) => path));
  for (const directory of new Set(changes.map(({ path }) => parentOf(path)))) {
    const found = await disk.find(directory);
    if (found.kind !== 'directory') continue;
    const prefix = directory ? `${directory}/` : '';
    for (const { name } of await disk.list(found.path, found.handle)) {
      const path = prefix + name;
      const owners = [path.replace(SWAP_SUFFIX, ''), path.replace(/\.crswap$/, '')];
      if (written.has(path) || !owners.some((owner) => written.has(owner))) continue;
      // One that cannot be removed belongs to a write that is still alive.
      await found.handle.removeEntry(name).catch(() => {});
    }
  }
}
