import type { Event } from '../agent/log/events.ts';
import type { Summary } from '../agent/log/summary.ts';
import type { Delta } from '../agent/ports/model.ts';

/** What the worker tells every tab, as it happens. */
export type Notice =
  /** Events that are now on disk. */
  | { type: 'events'; session: string; events: Event[]; summary: Summary }
  /** Part of the reply under way. A thread's next `model-replied` or retry ends it. */
  | { type: 'delta'; session: string; thread?: string; delta: Delta }
  | { type: 'progress'; session: string; call?: string; text: string }
  /** Whether some tab is driving the session's run. An unfinished run that nobody drives offers Resume. */
  | { type: 'driving'; session: string; driving: boolean }
  /** The run stopped and its log could not say why, as when storage is full. */
  | { type: 'fault'; session: string; message: string }
  /** How many of the folder's files are indexed. `total` is 0 while they are being listed. No `progress` ends it. */
  | { type: 'indexing'; workspace: string; progress?: { files: number; total: number } }
  /** Comes every so often while a large change set is being written. */
  | { type: 'writing'; files: number; total: number }
  /** Something other than a log has changed: read it again. */
  | {
      type: 'changed';
      what: 'sessions' | 'settings' | 'workspaces' | 'files' | 'network' | 'skills' | 'mcp' | 'storage' | 'device';
    };
