import { isNameable, isNameablePattern } from '../agent/settings/origins.ts';
import type { Database } from '../db/database.ts';
import { Connection, NetworkRefusal } from './connection.ts';
import type { RelayRequest } from './protocol.ts';
import { createTraffic, type Purpose, type TrafficRow } from './traffic.ts';

const IDLE_MS = 5 * 60_000;
/** Each fetched site has a frame of its own, and few are visited twice. */
const WEB_IDLE_MS = 10_000;

export interface Network {
  /** A `fetch` that the browser holds to `origins`, that follows no redirect, and that the Network panel lists. */
  fetcher(origins: string[], purpose: Purpose): typeof fetch;
  /** Starts the relay that a model's requests will use. It sends nothing. */
  prepare(origins: string[]): Promise<void>;
  /** What went where, latest first. */
  traffic(): Promise<TrafficRow[]>;
}

interface NetworkOptions {
  db: Database;
  notify(notice: { type: 'changed'; what: 'network' }): void;
  openRelay(origins: string[]): Promise<MessagePort>;
}

interface Relay {
  connection: Promise<Connection>;
  users: number;
  idle?: ReturnType<typeof setTimeout>;
}

async function partsOf(
  input: RequestInfo | URL,
  init: RequestInit = {},
): Promise<Omit<RelayRequest, 'url' | 'follow'>> {
  // A model request has a large body, which a `Request` would copy several times over.
  if (
    !(input instanceof Request) &&
    (init.body == null || typeof init.body === 'string' || init.body instanceof Uint8Array)
  ) {
    const { method = 'GET', headers, body, mode } = init;
    const bytes = (typeof body === 'string' ? new TextEncoder().encode(body) : body?.slice())?.buffer;
    return { method, headers: [...new Headers(headers)], body: bytes, probe: mode === 'no-cors' };
  }
  const request = new Request(input, init);
  const body = request.body ? await request.arrayBuffer() : undefined;
  return { method: request.method, headers: [...request.headers], body, probe: request.mode === 'no-cors' };
}

function refusalOf(origin: string, origins: string[]): string | undefined {
  if (origin === globalThis.origin) return undefined;
  if (!origins.includes(origin))
    return `${origin} is not among the addresses that this app may reach. See Settings → Network.`;
  if (!isNameable(origin))
    return `The browser’s lock cannot name ${origin}. Use an IPv4 address, or a host name of letters, digits and hyphens.`;
}

const namedFor = (origins: string[], purpose: Purpose): string[] =>
  [...new Set(origins)].filter(purpose === 'download' ? isNameablePattern : isNameable).sort();

export function createNetwork({ db, notify, openRelay }: NetworkOptions): Network {
  const relays = new Map<string, Relay>();
  const traffic = createTraffic(db, () => notify({ type: 'changed', what: 'network' }));

  /** One relay serves every fetcher with the same list, until it has been idle for a while. */
  function borrow(origins: string[], idleMs: number) {
    const key = origins.join(' ');
    const relay = relays.get(key) ?? { connection: openRelay(origins).then((port) => new Connection(port)), users: 0 };
    relays.set(key, relay);
    relay.users++;
    clearTimeout(relay.idle);
    const connection = relay.connection.catch((error) => {
      if (relays.get(key) === relay) relays.delete(key);
      throw error;
    });
    const release = () => {
      if (--relay.users > 0) return;
      relay.idle = setTimeout(async () => {
        relays.delete(key);
        (await connection).close();
      }, idleMs);
    };
    return { connection, release };
  }

  return {
    traffic: traffic.rows,
    async prepare(origins) {
      const { connection, release } = borrow(namedFor(origins, 'model'), IDLE_MS);
      await connection;
      release();
    },
    fetcher(origins, purpose) {
      const named = namedFor(origins, purpose);
      return async (input, init) => {
        const url = new URL(input instanceof Request ? input.url : input);
        const refusal = refusalOf(url.origin, origins);
        if (refusal) {
          traffic.count(url, purpose, { refused: 1 });
          throw new NetworkRefusal('not-allowed', refusal);
        }
        const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
        signal?.throwIfAborted();
        // A web page's relay is open to its own origin alone, so no redirect can lead from there to another.
        // A model's download sends nothing of the user's, and may be led to any of its hosts.
        const mayFollow = purpose === 'download' || (purpose === 'web' && named.length === 1);
        const follow = mayFollow && init?.redirect === 'follow';
        const request = { ...(await partsOf(input, init)), url: url.href, follow };
        const list = url.origin === globalThis.origin ? [] : named;
        const { connection, release } = borrow(
          list,
          purpose === 'web' || purpose === 'download' ? WEB_IDLE_MS : IDLE_MS,
        );
        const sentBytes = request.body?.byteLength ?? 0;
        let receivedBytes = 0;
        const response = (await connection).fetch({
          request,
          signal,
          onBytes: (count) => {
            receivedBytes += count;
          },
          onDone: (failed) => {
            traffic.count(url, purpose, { failed: Number(failed), receivedBytes });
            release();
          },
        });
        traffic.count(url, purpose, { requests: 1, sentBytes });
        return response;
      };
    },
  };
}
