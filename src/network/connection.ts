import type { FromRelay, Head, RelayRequest, ToRelay } from './protocol.ts';

/** How much of an answer may wait unread before the relay stops reading it. */
const UNREAD_BYTES = 1024 * 1024;

/** A request that the lock refused. It is a `TypeError`, as every failure of `fetch` is. */
export class NetworkRefusal extends TypeError {
  readonly why: 'not-allowed' | 'redirect';

  constructor(why: NetworkRefusal['why'], message: string) {
    super(message);
    this.why = why;
  }
}

export interface Exchange {
  request: RelayRequest;
  signal: AbortSignal | null | undefined;
  onBytes(count: number): void;
  /** Called once, however the exchange ends. */
  onDone(failed: boolean): void;
}

const isRedirect = ({ kind, status }: Head) => kind === 'opaqueredirect' || [301, 302, 303, 307, 308].includes(status);

function responseOf(head: Head, body: ReadableStream | null): Response {
  // The constructor refuses the status of an opaque answer, and has no way to set `url` or `type`.
  const ordinary = head.status >= 200 && head.status <= 599;
  const response = new Response(body, { status: ordinary ? head.status : 500, headers: head.headers });
  return Object.defineProperties(response, {
    url: { value: head.url },
    type: { value: head.kind },
    status: { value: head.status },
    statusText: { value: head.statusText },
  });
}

/** The worker's end of one relay. */
export class Connection {
  readonly #port: MessagePort;
  readonly #receivers = new Map<number, (message: FromRelay) => void>();
  #lastId = 0;

  constructor(port: MessagePort) {
    this.#port = port;
    port.onmessage = ({ data }: MessageEvent<FromRelay>) => this.#receivers.get(data.id)?.(data);
  }

  #post(message: ToRelay): void {
    const body = message.type === 'fetch' && message.request.body;
    this.#port.postMessage(message, body ? [body] : []);
  }

  close(): void {
    this.#post({ type: 'close' });
    this.#port.close();
  }

  fetch({ request, signal, onBytes, onDone }: Exchange): Promise<Response> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      let stream: ReadableStreamDefaultController | undefined;
      let paused = false;
      const finish = (failed: boolean) => {
        signal?.removeEventListener('abort', onAbort);
        if (this.#receivers.delete(id)) onDone(failed);
      };
      const stop = (reason: unknown, failed: boolean) => {
        this.#post({ type: 'abort', id });
        finish(failed);
        stream?.error(reason);
        reject(reason);
      };
      const onAbort = () => stop(signal?.reason, false);
      const openBody = () =>
        new ReadableStream<Uint8Array>(
          {
            start: (controller) => {
              stream = controller;
            },
            pull: () => {
              if (paused) this.#post({ type: 'resume', id });
              paused = false;
            },
            cancel: (reason) => stop(reason, false),
          },
          { highWaterMark: UNREAD_BYTES, size: (bytes) => bytes.length },
        );

      this.#receivers.set(id, (message) => {
        switch (message.type) {
          case 'head': {
            const { head } = message;
            if (isRedirect(head)) {
              const { origin, pathname } = new URL(request.url);
              const text = `${origin}${pathname} answered with a redirect, and none is followed. Use the address that it leads to.`;
              return stop(new NetworkRefusal('redirect', text), true);
            }
            const hasBody = head.hasBody && ![204, 205, 304].includes(head.status);
            return resolve(responseOf(head, hasBody ? openBody() : null));
          }
          case 'chunk':
            onBytes(message.bytes.length);
            stream?.enqueue(message.bytes);
            if (paused || (stream?.desiredSize ?? 1) > 0) return;
            paused = true;
            return this.#post({ type: 'pause', id });
          case 'end':
            finish(false);
            return stream?.close();
          case 'error':
            return stop(new TypeError(message.message), true);
        }
      });
      if (signal?.aborted) return onAbort();
      this.#post({ type: 'fetch', id, request });
      signal?.addEventListener('abort', onAbort);
    });
  }
}
