import type { Bytes, Entry } from '../../agent/ports/files.ts';

export interface WorkspaceInfo {
  id: string;
  name: string;
  /** A folder on disk, or one kept in the browser. */
  kind: 'disk' | 'browser';
  /** The page asks the browser for permission on it again, since a worker cannot. */
  handle: FileSystemDirectoryHandle;
  openedAt: number;
}

export interface WorkspaceApi {
  /** The same folder gives the same id. `trusted` accepts what its settings switch on now. */
  openFolder(handle: FileSystemDirectoryHandle, options?: { trusted?: boolean }): Promise<string>;
  createBrowserFolder(name: string): Promise<string>;
  /** A fresh copy of the sample project, kept in the browser. */
  openSample(): Promise<string>;
  /** Adds files to a folder. A lone ZIP is unpacked. */
  importFiles(workspace: string, files: { path: string; file: File }[]): Promise<void>;
  exportZip(workspace: string): Promise<Blob>;
  workspaces(): Promise<WorkspaceInfo[]>;
  forgetWorkspace(workspace: string): Promise<void>;
  listDirectory(workspace: string, directory: string): Promise<Entry[]>;
  /** The best matches for `@` completion. */
  findFiles(workspace: string, query: string, limit: number): Promise<string[]>;
  /** For the user's own eyes. `text` is undefined for a binary file, and Markdown for a document. */
  viewFile(workspace: string, path: string): Promise<{ bytes: Bytes; text?: string }>;
}
