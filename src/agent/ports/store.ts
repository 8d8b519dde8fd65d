import type { Event } from '../log/events.ts';
import type { Hash } from '../log/records.ts';
import type { Summary } from '../log/summary.ts';
import type { Bytes } from './files.ts';

export interface Commit {
  events: Event[];
  blobs: Map<Hash, Bytes>;
  summary: Summary;
}

export interface Store {
  /** All of it or none, on disk when it resolves. Rejects if any of the events' places is taken. */
  commit(commit: Commit): Promise<void>;
  blob(hash: Hash): Promise<Bytes>;
}
