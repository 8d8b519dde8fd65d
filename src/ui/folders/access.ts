import type { WorkspaceInfo } from '../../worker/api/workspaces.ts';
import { ax } from '../../worker/connect.ts';
import { defineMessages, translate } from '../i18n/language.ts';

const messages = defineMessages({
  en: { refused: (folder: string) => `The browser was not allowed to edit ${folder}. Try again, and allow it.` },
  ko: { refused: (folder) => `${folder} 폴더의 수정 권한을 받지 못했습니다. 다시 시도해 권한을 허용하세요.` },
});

const WRITING = { mode: 'readwrite' } as const;

export const hasAccess = async ({ kind, handle }: WorkspaceInfo): Promise<boolean> =>
  kind === 'browser' || (await handle.queryPermission(WRITING)) === 'granted';

/** Opens a folder on disk, asking for the browser's permission if need be. That takes a recent click or key. */
export async function openWithAccess(handle: FileSystemDirectoryHandle): Promise<string> {
  if ((await handle.requestPermission(WRITING)) !== 'granted')
    throw new Error(translate(messages).refused(handle.name));
  return ax.openFolder(handle);
}

/** Does nothing while the folder is unknown, or can be reached already. */
export async function regainAccess(workspace: WorkspaceInfo | null | undefined): Promise<void> {
  if (workspace && !(await hasAccess(workspace))) await openWithAccess(workspace.handle);
}

export const reachesDisk = 'showDirectoryPicker' in window;

/** Undefined when the user closes the picker. The browser remembers where it last was for each `id`. */
export const pickFolder = (id?: string): Promise<FileSystemDirectoryHandle | undefined> =>
  showDirectoryPicker({ ...WRITING, id }).catch((error: Error) => {
    if (error.name !== 'AbortError') throw error;
    return undefined;
  });
