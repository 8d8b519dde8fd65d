import { messageOf } from '../failure.ts';
import { hashOf } from '../hash.ts';
import type { Blobs, Bytes } from '../ports/files.ts';
import type { Store } from '../ports/store.ts';
import type { Event, NewEvent } from './events.ts';
import { extend } from './fold.ts';
import type { Hash } from './records.ts';
import type { State } from './state.ts';
import { summaryOf } from './views.ts';

/** How long an event may wait for others to share its commit. */
const GATHER_MS = 12;

/** Stands where a configured key was. */
export const HIDDEN_KEY = '[configured key hidden]';

/** The log could not be written. The journal is then ahead of the disk, and of no further use. */
export class StorageError extends Error {
  constructor(cause: unknown) {
    const full = /quota/i.test(`${(cause as Error)?.name} ${messageOf(cause)}`);
    super(
      full
        ? 'The browser’s storage is full, so the run has halted. Nothing earlier is lost. Free some space, then resume.'
        : `The session could not be saved, so the run has halted: ${messageOf(cause)}`,
      { cause },
    );
  }
}

/**
 * The writer of one session's log. `append` takes effect on the state at once; `commit` puts it on disk, and must
 * come before anything that the world can see: a file write, a request, a halt.
 */
export class Journal {
  readonly id: string;
  readonly state: State;
  /** Text that must never enter the log. */
  secrets: string[] = [];
  broken = false;

  readonly #store: Store;
  #events: Event[] = [];
  #blobs = new Map<Hash, Bytes>();
  /** The last commit's blobs, which the apply that follows it asks for. */
  #recent = new Map<Hash, Bytes>();
  #written: Promise<void> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(id: string, state: State, store: Store) {
    this.id = id;
    this.state = state;
    this.#store = store;
  }

  readonly blobs: Blobs = {
    put: async (bytes) => {
      const hash = await hashOf(bytes);
      this.#blobs.set(hash, bytes);
      return hash;
    },
    get: async (hash) => this.#blobs.get(hash) ?? this.#recent.get(hash) ?? this.#store.blob(hash),
  };

  hide(text: string): string {
    return this.secrets.reduce((hidden, secret) => hidden.replaceAll(secret, HIDDEN_KEY), text);
  }

  append(fields: NewEvent): void {
    const stamped = { seq: this.state.log.length + 1, at: Date.now(), ...fields };
    // Through JSON, so that the state holds exactly what a restart would read.
    const json = JSON.stringify(stamped, (_, value) => (typeof value === 'string' ? this.hide(value) : value));
    const event: Event = JSON.parse(json);
    extend(this.state, event);
    this.#events.push(event);
    // A failure here is met again by the next commit that someone waits for.
    this.#timer ??= setTimeout(() => this.commit().catch(() => {}), GATHER_MS);
  }

  commit(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#written = this.#written.then(() => this.#write());
    return this.#written;
  }

  async #write(): Promise<void> {
    if (!this.#events.length) return;
    const commit = { events: this.#events, blobs: this.#blobs, summary: summaryOf(this.id, this.state) };
    this.#recent = this.#blobs;
    this.#events = [];
    this.#blobs = new Map();
    try {
      await this.#store.commit(commit);
    } catch (error) {
      this.broken = true;
      throw new StorageError(error);
    }
  }
}
