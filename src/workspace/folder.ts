import pLimit from 'p-limit';
import { isScratch } from '../agent/paths.ts';
import type { Folder } from '../agent/ports/files.ts';
import { applyChanges, type OnWriting } from './apply.ts';
import { Disk } from './disk.ts';
import { IndexRoom } from './index-room.ts';
import { Journal } from './journal.ts';
import { FolderLayer, type Shared } from './layer.ts';
import { NameIndex } from './name-index.ts';
import { TextIndex } from './text-index.ts';

export interface OpenFolder extends Folder {
  /** Resolves once the browser watches the folder, or has refused to. What was indexed before then is in doubt. */
  watched: Promise<void>;
  /** Stops watching the folder, and lets go of its index. */
  close(): void;
}

/** `onChange` is called, often in bursts, when something in the folder was written. */
export function openFolder(
  handle: FileSystemDirectoryHandle,
  onChange: () => void = () => {},
  onWriting: OnWriting = () => {},
  room = new IndexRoom(),
): OpenFolder {
  const disk = new Disk(handle);
  const journal = new Journal(handle, onChange);
  const shared: Shared = {
    id: crypto.randomUUID(),
    writes: new Map(),
    disk,
    journal,
    names: new NameIndex(disk, journal),
    texts: new TextIndex(disk, journal, room),
    open: new Map(),
  };
  const inTurn = pLimit(1);
  // One lock for all tabs and all folders, since one folder may lie inside another.
  const alone = (write: () => Promise<void>) =>
    inTurn(() => globalThis.navigator?.locks?.request('ax-folder-write', write) ?? write());

  return {
    name: handle.name,
    openLayer: (options) => new FolderLayer(shared, options),
    changedSince: (cursor) => journal.since(cursor),
    watched: journal.settled,
    close() {
      journal.close();
      room.leave(shared.texts);
    },
    async apply(changes, blobs, { recovering }) {
      const inFolder = changes.filter(({ path }) => !isScratch(path));
      if (inFolder.length === 0) return;
      try {
        await alone(() => applyChanges(disk, inFolder, blobs, recovering, onWriting));
      } finally {
        for (const { path } of inFolder) {
          shared.writes.set(path, (shared.writes.get(path) ?? 0) + 1);
          shared.texts.drop(path);
          journal.record(path);
        }
      }
    },
  };
}
