import { errorName } from '../workspace/disk.ts';
import { type OpenFolder, openFolder } from '../workspace/folder.ts';
import { IndexRoom } from '../workspace/index-room.ts';
import type { Folders, Services } from './services.ts';

/** A burst of changes, such as a build, is told as one. */
const SETTLE_MS = 250;

export function createFolders({ db, notify }: Pick<Services, 'db' | 'notify'>): Folders {
  const opened = new Map<string, Promise<OpenFolder>>();
  const room = new IndexRoom();
  let settling = false;

  function onChange(): void {
    if (settling) return;
    settling = true;
    setTimeout(() => {
      settling = false;
      notify({ type: 'changed', what: 'files' });
    }, SETTLE_MS);
  }

  async function load(workspace: string): Promise<OpenFolder> {
    const row = await db.workspaces.get(workspace);
    if (!row) throw new Error('The folder of this session is no longer in the list. Open it again.');
    try {
      await row.handle.values().next();
    } catch (error) {
      const gone = errorName(error) === 'NotFoundError';
      throw new Error(
        gone
          ? `The folder "${row.name}" was moved or deleted. Put it back, or open it in its new place.`
          : `The browser needs your permission for the folder "${row.name}" again. Allow it, then resume.`,
        { cause: error },
      );
    }
    return openFolder(row.handle, onChange, (files, total) => notify({ type: 'writing', files, total }), room);
  }

  return {
    open(workspace) {
      let folder = opened.get(workspace);
      if (!folder) {
        folder = load(workspace);
        opened.set(workspace, folder);
        folder.catch(() => opened.delete(workspace));
      }
      return folder;
    },
    async close(workspace) {
      const folder = opened.get(workspace);
      opened.delete(workspace);
      (await folder?.catch(() => undefined))?.close();
    },
  };
}
