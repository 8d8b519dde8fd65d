import type { ResolvedSettings } from '../agent/settings/layers.ts';
import type { SettingsInput } from '../agent/settings/schema.ts';
import type { Database } from '../db/database.ts';
import type { Network } from '../network/client.ts';
import type { WarmableSandbox } from '../sandbox/client.ts';
import type { OpenFolder } from '../workspace/folder.ts';
import type { McpServers } from './mcp-servers.ts';
import type { Notice } from './notice.ts';

/** What only the page can do for the worker, since a worker cannot make frames. */
export interface Page {
  /** A port to a new relay that the browser lets reach these origins and no others. */
  openRelay(origins: string[]): Promise<MessagePort>;
  /** A port to a new sandbox frame. */
  openSandbox(): Promise<MessagePort>;
}

export interface SettingsStore {
  /** Cheap enough to call at each step, and the same object until something changes. */
  resolve(workspace?: string): Promise<ResolvedSettings>;
  /** As `resolve`, but reads the folder's files now: for the start of a run. */
  refresh(workspace?: string): Promise<ResolvedSettings>;
  /** Takes up the host's policy if it has changed. One that is half saved, or a sign-in page, is passed over. */
  rereadPolicy(): Promise<void>;
  update(patch: SettingsInput): Promise<void>;
  /** Replaces all of the user's settings, readable or not. */
  replace(settings: unknown): Promise<void>;
  /** Answers for the `fingerprint` that the user was shown, or else for what the folder asks now. */
  trust(workspace: string, trusted: boolean, fingerprint?: string): Promise<void>;
}

export interface Folders {
  /** Rejects, saying what to do, when the folder is gone or the browser wants its permission again. */
  open(workspace: string): Promise<OpenFolder>;
  /** Lets go of its index, and stops watching it. */
  close(workspace: string): Promise<void>;
}

/** The long-lived parts of one tab's worker. */
export interface Services {
  /** The app's own address, ending in `/`. The worker runs from a blob, so its `location` is of no use. */
  baseUrl: string;
  db: Database;
  /** Tells this tab and all others. */
  notify(notice: Notice): void;
  /** Hears this tab's notices and all others'. Returns a function that stops listening. */
  listen(listener: (notice: Notice) => void): () => void;
  network: Network;
  settings: SettingsStore;
  folders: Folders;
  mcp: McpServers;
  sandbox: WarmableSandbox;
}

/** The page's first and only message to the worker. */
export interface Start {
  baseUrl: string;
  apiPort: MessagePort;
  pagePort: MessagePort;
  noticePort: MessagePort;
  /** A Web Lock that the worker holds for as long as it lives. */
  lifeLock: string;
}
