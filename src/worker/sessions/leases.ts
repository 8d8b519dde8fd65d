import { sessionLock } from './lock.ts';

interface Claim<Resource> {
  users: number;
  held: boolean;
  resource: Promise<Resource>;
  drop(): void;
}

export interface Lease<Resource> {
  /** Resolves once this tab has the lock; never, if the lease is released first and nobody else here wants it. */
  resource: Promise<Resource>;
  release(): void;
}

/** Shares one Web Lock for each session among all of this tab's users of it. */
export class Leases<Resource> {
  readonly #claims = new Map<string, Claim<Resource>>();
  readonly #load: (session: string) => Promise<Resource>;

  /** `load` runs each time that the lock is won, since another tab may have written meanwhile. */
  constructor(load: (session: string) => Promise<Resource>) {
    this.#load = load;
  }

  holds(session: string): boolean {
    return this.#claims.get(session)?.held ?? false;
  }

  take(session: string): Lease<Resource> {
    const claim = this.#claims.get(session) ?? this.#claim(session);
    claim.users++;
    let released = false;
    const release = () => {
      if (released) return;
      released = true;
      if (--claim.users === 0) claim.drop();
    };
    return { resource: claim.resource, release };
  }

  async use<Result>(session: string, work: (resource: Resource) => Promise<Result>): Promise<Result> {
    const { resource, release } = this.take(session);
    try {
      return await work(await resource);
    } finally {
      release();
    }
  }

  #claim(session: string): Claim<Resource> {
    const loaded = Promise.withResolvers<Resource>();
    const dropped = Promise.withResolvers<void>();
    const waiting = new AbortController();
    const claim: Claim<Resource> = {
      users: 0,
      held: false,
      resource: loaded.promise,
      drop: () => {
        this.#claims.delete(session);
        waiting.abort();
        dropped.resolve();
      },
    };
    const hold = async () => {
      if (waiting.signal.aborted) return;
      claim.held = true;
      loaded.resolve(this.#load(session));
      await Promise.allSettled([loaded.promise, dropped.promise]);
    };
    navigator.locks.request(sessionLock(session), { signal: waiting.signal }, hold).catch((error) => {
      if (!waiting.signal.aborted) loaded.reject(error);
    });
    this.#claims.set(session, claim);
    return claim;
  }
}
