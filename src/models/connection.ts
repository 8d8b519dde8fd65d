import { bounded, REPLY_TOO_LARGE } from '../agent/bounded-reply.ts';
import { messageOf } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { ModelError } from '../agent/ports/model.ts';
import type { ModelSettings } from '../agent/settings/schema.ts';
import { headersOf } from './endpoint.ts';
import { ServerError } from './server-error.ts';

/** Time for a finished reply's last bytes, so that its socket can serve the next request. */
const DRAIN_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The HTTP side of one request. It ends when the caller stops it or the server stays silent. */
export class Connection {
  readonly #fetch: typeof fetch;
  readonly #model: ModelSettings;
  readonly #controller = new AbortController();
  readonly #signal: AbortSignal;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #drained = false;

  constructor(fetcher: typeof fetch, model: ModelSettings, signal: AbortSignal) {
    this.#fetch = (...request) => fetcher(...request);
    this.#model = model;
    this.#signal = AbortSignal.any([signal, this.#controller.signal]);
  }

  /** Resolves to a successful response, or throws a `ModelError` or the reason for the stop. */
  async post(url: string, body: string | Bytes, extraHeaders: Record<string, string> = {}): Promise<Response> {
    const headers = { 'content-type': 'application/json', ...extraHeaders, ...headersOf(this.#model) };
    this.#heard();
    const response = await this.#fetch(url, { method: 'POST', headers, body, signal: this.#signal }).catch((error) => {
      throw this.#lost(`Could not reach ${new URL(url).origin}`, error);
    });
    if (response.ok) return response;
    const said = await bounded(response)
      .text()
      .catch(() => '');
    throw new ServerError(said, response.status, response.headers);
  }

  /** The body as it arrives. Each piece puts off the time-out. */
  async *read(response: Response): AsyncGenerator<Uint8Array> {
    const reader = response.body?.getReader();
    let length = 0;
    while (reader) {
      this.#heard();
      const { done, value } = await reader.read().catch((error) => {
        throw this.#lost('The connection was lost in mid-reply', error);
      });
      this.#signal.throwIfAborted();
      if (done) break;
      length += value.length;
      if (length > LIMITS.replyBytes) throw new ModelError('refused', REPLY_TOO_LARGE);
      yield value;
    }
    this.#drained = true;
  }

  close(outcome: 'finished' | 'abandoned'): void {
    clearTimeout(this.#timer);
    if (this.#drained) return;
    if (outcome === 'finished') setTimeout(() => this.#controller.abort(), DRAIN_MS);
    else this.#controller.abort();
  }

  #heard(): void {
    const seconds = this.#model.stallSeconds;
    const stall = () => this.#controller.abort(new ModelError('busy', `The server sent nothing for ${seconds} s.`));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(stall, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  }

  #lost(what: string, error: unknown): unknown {
    return this.#signal.aborted ? this.#signal.reason : new ModelError('busy', `${what}: ${messageOf(error)}`);
  }
}
