import type { ResolvedSettings } from '../settings/layers.ts';
import type { Inspect } from './documents.ts';
import type { Bytes, Folder } from './files.ts';
import type { Complete, Delta } from './model.ts';
import type { Sandbox } from './sandbox.ts';
import type { Tool } from './tool.ts';

/** All that a session is handed. */
export interface Environment {
  folder: Folder;
  sandbox: Sandbox;
  settings(): Promise<ResolvedSettings>;
  /** Every tool that exists under these settings, disabled ones too. */
  tools(config: ResolvedSettings): Promise<Tool[]>;
  complete(config: ResolvedSettings): Complete;
  /** For `http` hooks. */
  fetcher(config: ResolvedSettings): typeof fetch;
  /** Undefined for a binary file. */
  decode(bytes: Bytes, legacyEncoding: string): string | undefined;
  inspect: Inspect;
  onDelta(thread: string | undefined, delta: Delta): void;
  onProgress(call: string | undefined, text: string): void;
}
