import type { Call, Image, ToolSpec, Usage } from '../log/records.ts';
import type { AnyModel } from '../settings/schema.ts';
import type { Blobs } from './files.ts';

/** A message never changes, and is the same object in each request that holds it. */
export type Message =
  | { role: 'user'; text: string; images?: Image[] }
  | { role: 'assistant'; text: string; reasoning?: string; calls: Call[]; model: string; providerData?: unknown }
  | { role: 'tool'; call: string; name: string; text: string; failed: boolean; images?: Image[] };

export interface ModelRequest {
  system: string;
  /** Empty for a side request, such as a summary. */
  tools: ToolSpec[];
  messages: Message[];
}

/** A call as the model wrote it. */
export interface RawCall {
  id?: string;
  name: string;
  arguments: string;
  providerData?: unknown;
}

export interface Reply {
  text: string;
  reasoning?: string;
  calls: RawCall[];
  /** `repeating`: the stream was stopped in an endless repeat, which `text` leaves out. */
  cut?: 'length' | 'repeating';
  usage?: Usage;
  /** What the provider needs back with this reply, such as signed reasoning. */
  providerData?: unknown;
}

export interface Delta {
  kind: 'text' | 'reasoning' | 'call';
  text: string;
}

interface CompleteOptions {
  signal: AbortSignal;
  blobs: Blobs;
  onDelta(delta: Delta): void;
}

/** Makes one request, with no retry. Throws a `ModelError`, or the signal's reason. */
export type Complete<Model = AnyModel> = (
  model: Model,
  request: ModelRequest,
  options: CompleteOptions,
) => Promise<Reply>;

export type ModelErrorKind =
  /** Worth another try: 429, 5xx, a lost connection, a dropped or stalled stream. */
  | 'busy'
  | 'overflow'
  /** The server has no tool calling. */
  | 'no-tools'
  /** A wrong key, a missing model, a bad request: trying again would not help. */
  | 'refused';

export class ModelError extends Error {
  readonly kind: ModelErrorKind;
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelErrorKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}
