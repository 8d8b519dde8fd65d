import type { Event } from '../../src/agent/log/events.ts';
import type { Bytes } from '../../src/agent/ports/files.ts';
import type { Commit, Store } from '../../src/agent/ports/store.ts';

/** One session's log and its content, as a disk would keep them. */
export class MemoryStore {
  events: Event[] = [];
  blobs = new Map<string, Bytes>();
  /** May throw, or `kill`, before a commit is stored. */
  beforeCommit?: (commit: Commit) => void;

  #life = 0;

  /** As if the tab died: no store that is open now ever answers again. */
  kill(): void {
    this.#life++;
  }

  open(): Store {
    const life = this.#life;
    return {
      blob: async (hash) => this.blobs.get(hash) ?? Promise.reject(new Error(`Nothing is stored under ${hash}.`)),
      commit: async (commit) => {
        if (life === this.#life) this.beforeCommit?.(commit);
        if (life !== this.#life) await new Promise(() => {});
        this.keep(commit);
      },
    };
  }

  keep({ events, blobs }: Pick<Commit, 'events' | 'blobs'>): void {
    if (events.length && events[0].seq !== this.events.length + 1) throw new Error('The place in the log is taken.');
    this.events.push(...structuredClone(events));
    for (const [hash, bytes] of blobs) this.blobs.set(hash, bytes);
  }
}
