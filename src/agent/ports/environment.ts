import type { Image } from '../log/records.ts';
import type { ResolvedSettings } from '../settings/layers.ts';
import type { Skill } from '../skills/skill.ts';
import type { Inspect } from './documents.ts';
import type { Blobs, Bytes, Folder } from './files.ts';
import type { Complete, Delta } from './model.ts';
import type { Sandbox } from './sandbox.ts';
import type { Tool } from './tool.ts';

export interface Brought {
  label: string;
  text: string;
  images?: Image[];
}

/** All that a session is handed. */
export interface Environment {
  folder: Folder;
  sandbox: Sandbox;
  settings(): Promise<ResolvedSettings>;
  /** Every tool that exists under these settings, disabled ones too. */
  tools(config: ResolvedSettings): Promise<Tool[]>;
  /** The user's skills and the built-in ones. */
  skills(): Promise<Skill[]>;
  /** What a message of the user's names outside the folder: MCP resources and prompts. */
  bring(text: string, blobs: Blobs, signal: AbortSignal): Promise<Brought[]>;
  complete(config: ResolvedSettings): Complete;
  /** For `http` hooks. */
  fetcher(config: ResolvedSettings): typeof fetch;
  /** Undefined for a binary file. */
  decode(bytes: Bytes, legacyEncoding: string): string | undefined;
  inspect: Inspect;
  onDelta(thread: string | undefined, delta: Delta): void;
  onProgress(call: string | undefined, text: string): void;
}
