import type { Bytes, Entry } from '../../agent/ports/files.ts';
import type { WorkspaceRow } from '../../db/database.ts';
import { addFiles, withoutWrapper } from '../../workspace/add-files.ts';
import { errorName } from '../../workspace/disk.ts';
import { bytesOf } from '../../workspace/file-bytes.ts';
import { ownLayer } from '../../workspace/own-layer.ts';
import { readableText } from '../../workspace/readable-text.ts';
import type { Services } from '../services.ts';
import { warmIndex } from '../warm-index.ts';
import { editKey } from './drafts.ts';

export type WorkspaceInfo = WorkspaceRow;

/** A code project, and a folder of office files. */
export type SampleName = 'invoice' | 'sales';

export interface WorkspaceApi {
  /** The same folder gives the same id. `trusted` accepts what its settings switch on now. */
  openFolder(handle: FileSystemDirectoryHandle, options?: { trusted?: boolean }): Promise<string>;
  createBrowserFolder(name: string): Promise<string>;
  /** A fresh copy of a sample, kept in the browser. */
  openSample(name?: SampleName): Promise<string>;
  /** Adds files to a folder, beside any of the same name. A lone ZIP is unpacked. Returns their paths. */
  importFiles(workspace: string, files: { path: string; file: File }[]): Promise<string[]>;
  exportZip(workspace: string): Promise<Blob>;
  workspaces(): Promise<WorkspaceInfo[]>;
  /** A folder on disk stays as it is. One kept in the browser is deleted. */
  forgetWorkspace(workspace: string): Promise<void>;
  listDirectory(workspace: string, directory: string): Promise<Entry[]>;
  /** The best matches for what was typed, by Korean initial consonants too, and on either keyboard layout. */
  findFiles(workspace: string, query: string, limit: number): Promise<string[]>;
  /** For the user's own eyes. `text` is undefined for a binary file, and Markdown for a document. */
  viewFile(workspace: string, path: string): Promise<{ bytes: Bytes; text?: string }>;
}

/** Holds the folders that are kept in the browser, each under its id. */
export const browserFolders = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('folders', { create: true });

export function workspaceApi(services: Services): WorkspaceApi {
  const { db, folders, notify, settings } = services;
  const layerOf = async (workspace: string) => ownLayer(await folders.open(workspace));
  const legacyEncoding = async () => (await settings.resolve()).settings.legacyEncoding;

  async function remember(row: Omit<WorkspaceInfo, 'openedAt'>): Promise<string> {
    await db.workspaces.put({ ...row, openedAt: Date.now() });
    notify({ type: 'changed', what: 'workspaces' });
    return row.id;
  }

  async function rememberOnce(handle: FileSystemDirectoryHandle): Promise<string> {
    for (const row of await db.workspaces.toArray())
      if (await handle.isSameEntry(row.handle).catch(() => false)) return remember({ ...row, handle });
    return remember({ id: crypto.randomUUID(), name: handle.name, kind: 'disk', handle });
  }

  async function createBrowserFolder(name: string): Promise<string> {
    const id = crypto.randomUUID();
    const handle = await (await browserFolders()).getDirectoryHandle(id, { create: true });
    const taken = new Set((await db.workspaces.toArray()).map((row) => row.name));
    let free = name;
    for (let copy = 2; taken.has(free); copy++) free = `${name} ${copy}`;
    return remember({ id, name: free, kind: 'browser', handle });
  }

  return {
    async openFolder(handle, options) {
      if (handle?.kind !== 'directory') throw new TypeError('openFolder takes the handle of a directory.');
      const workspace = await navigator.locks.request('ax-workspaces', () => rememberOnce(handle));
      if (options?.trusted !== undefined) await settings.trust(workspace, options.trusted);
      warmIndex(services, workspace);
      return workspace;
    },
    createBrowserFolder,
    async openSample(name = 'invoice') {
      const { sampleFiles } = await (name === 'sales'
        ? import('../../documents/sample.ts')
        : import('../../workspace/sample.ts'));
      const workspace = await createBrowserFolder(name);
      await addFiles(await folders.open(workspace), await sampleFiles());
      return workspace;
    },
    async importFiles(workspace, chosen) {
      const folder = await folders.open(workspace);
      let files = new Map<string, Bytes>();
      for (const { path, file } of chosen) files.set(path, await bytesOf(path, file));
      const [lone] = files;
      if (lone && files.size === 1 && /\.zip$/i.test(lone[0])) {
        files = (await import('../../workspace/archive.ts')).unpack(lone[1], await legacyEncoding());
        if ((await ownLayer(folder).list('')).length === 0) files = withoutWrapper(files);
      }
      return addFiles(folder, files);
    },
    exportZip: async (workspace) => (await import('../../workspace/archive.ts')).pack(await layerOf(workspace)),
    workspaces: async () => (await db.workspaces.toArray()).sort((one, other) => other.openedAt - one.openedAt),
    async forgetWorkspace(workspace) {
      await folders.close(workspace);
      if ((await db.workspaces.get(workspace))?.kind === 'browser')
        await (await browserFolders()).removeEntry(workspace, { recursive: true }).catch((error: unknown) => {
          if (errorName(error) !== 'NotFoundError') throw error;
        });
      await db.workspaces.delete(workspace);
      await db.values.where('key').startsWith(editKey(workspace)).delete();
      notify({ type: 'changed', what: 'workspaces' });
    },
    listDirectory: async (workspace, directory) => (await layerOf(workspace)).list(directory),
    findFiles: async (workspace, query, limit) =>
      (await import('../../workspace/find-files.ts')).findFiles(await folders.open(workspace), query, limit),
    async viewFile(workspace, path) {
      const bytes = await (await layerOf(workspace)).read(path);
      return { bytes, text: await readableText(path, bytes, await legacyEncoding()) };
    },
  };
}
