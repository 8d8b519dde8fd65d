import type { Event } from '../../agent/log/events.ts';
import type { Change, Hash, Image, PermissionMode } from '../../agent/log/records.ts';
import type { Halt, Summary } from '../../agent/log/summary.ts';
import type { Bytes } from '../../agent/ports/files.ts';

export interface Answer {
  allow: boolean;
  /** The reason for a refusal, a comment on a plan, or the reply to a question. */
  text?: string;
  /** How long a permission lasts; once by default. */
  scope?: 'once' | 'session' | 'always';
  /** The plan as the user edited it. */
  plan?: string;
}

export interface SessionApi {
  createSession(workspace: string): Promise<string>;
  /** Newest first. Reads no log. */
  sessions(): Promise<Summary[]>;
  /** Also follows the session: if the tab that drives it dies, this one takes over. */
  openSession(session: string): Promise<{ summary: Summary; driving: boolean }>;
  /** Starts a run, or queues the text for the one under way. Returns the next halt. */
  send(session: string, text: string, images?: Image[]): Promise<Halt>;
  /** Takes back a queued message. */
  withdraw(session: string, message: string): Promise<void>;
  answer(session: string, answer: Answer): Promise<Halt>;
  resume(session: string): Promise<Halt>;
  cancel(session: string): Promise<void>;
  setMode(session: string, mode: PermissionMode): Promise<void>;
  setModel(session: string, model: string): Promise<void>;
  rename(session: string, title: string): Promise<void>;
  /** Summarises the history now. */
  compact(session: string, instructions?: string): Promise<void>;
  /** Says that the last run's change to its tests was meant, and judges that run again. */
  acceptTestChanges(session: string): Promise<Halt>;
  /** The whole log. */
  events(session: string): Promise<Event[]>;
  /** The last `limit` events before `before` that no rewind has set aside, oldest first. */
  page(session: string, options: { before?: number; limit: number }): Promise<Event[]>;
  content(hash: Hash): Promise<Bytes>;
  /** Stores an image for `send`. */
  attach(bytes: Bytes, mediaType: string): Promise<Image>;
  /** Both sides of a change as text, a document as Markdown. A side that is absent or binary is undefined. */
  changeTexts(change: Change): Promise<{ before?: string; after?: string }>;
}
