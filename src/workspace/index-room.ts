import { LIMITS } from '../agent/limits.ts';

interface Tenant {
  /** Gives back all that it has taken. */
  clear(): void;
}

const MOST = { text: LIMITS.indexTextBytes, filter: LIMITS.indexFilterBytes };
/** Folders that are searched by turns keep what they have, since each would otherwise be read anew every time. */
const IDLE_MS = 5 * 60_000;

type Share = keyof typeof MOST;

/** The memory that the indexes of all open folders share. */
export class IndexRoom {
  readonly #most: typeof MOST;
  readonly #taken = { text: 0, filter: 0 };
  readonly #usedAt = new Map<Tenant, number>();

  constructor(most = MOST) {
    this.#most = most;
  }

  use(tenant: Tenant): void {
    this.#usedAt.set(tenant, Date.now());
  }

  leave(tenant: Tenant): void {
    this.#usedAt.delete(tenant);
    tenant.clear();
  }

  /** Whether there is room, once the idle indexes of others have made way. */
  fits(tenant: Tenant, share: Share, bytes: number): boolean {
    const isFull = () => this.#taken[share] + bytes > this.#most[share];
    for (const [other, usedAt] of this.#usedAt)
      if (other !== tenant && isFull() && Date.now() - usedAt > IDLE_MS) this.leave(other);
    return !isFull();
  }

  /** A negative amount gives back. */
  take(share: Share, bytes: number): void {
    this.#taken[share] += bytes;
  }
}
