import type { Client, ElicitRequestParams, Progress, RequestOptions } from '@modelcontextprotocol/client';
import { Failure, messageOf } from '../../agent/failure.ts';
import { hashOf } from '../../agent/hash.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { McpServer } from '../../agent/settings/schema.ts';
import { Catalog } from './catalog.ts';
import type { Link } from './link.ts';
import type { SignIn, Values } from './sign-in.ts';
import type { McpAnswer, McpProblem, McpStatus } from './status.ts';

const INVALID_PARAMS = -32_602;
/** The longest delay that a timer takes. The SDK's clock cannot stop while the user is asked, so ours is used. */
const NO_TIMEOUT = 2 ** 31 - 1;

interface ServerOptions {
  name: string;
  config: McpServer;
  fetch: typeof fetch;
  signIn: SignIn;
  values: Values;
  ask(request: ElicitRequestParams, signal: AbortSignal): Promise<McpAnswer>;
  onChange(): void;
}

interface Caller {
  signal: AbortSignal;
  progress?(text: string): void;
}

const progressText = ({ progress, total, message }: Progress) =>
  [message, total ? `${progress}/${total}` : !message && String(progress)].filter(Boolean).join(' ');

/** One configured server. It connects when first needed, and again after a failure. */
export class Server {
  readonly name: string;
  readonly signIn: SignIn;
  readonly #options: ServerOptions;
  readonly #catalogKey: Promise<string>;
  readonly #callers = new Set<Caller>();
  #connecting: Promise<Link> | undefined;
  #link: Link | undefined;
  #catalog: Catalog | undefined;
  #problem: McpProblem | undefined;
  #refusedToken: string | undefined;
  #tried = false;
  #waited = false;
  readonly #questions = new Set<AbortController>();

  constructor(options: ServerOptions) {
    this.name = options.name;
    this.signIn = options.signIn;
    this.#options = options;
    this.#catalogKey = hashOf(new TextEncoder().encode(JSON.stringify(options.config))).then(
      (hash) => `mcp-catalog:${hash}`,
    );
  }

  async #newLink(): Promise<Link> {
    const { Link } = await import('./link.ts');
    const link: Link = new Link({
      ...this.#options,
      ask: (request, signal) => this.#ask(request, signal),
      // The lists stay as they were if the server cannot give them now.
      onListsChanged: () => void this.#list(link).catch(() => {}),
      onLost: () => this.#drop(link),
    });
    return link;
  }

  async #ask(request: ElicitRequestParams, signal: AbortSignal): Promise<McpAnswer> {
    const question = new AbortController();
    this.#questions.add(question);
    for (const caller of this.#callers) caller.progress?.(request.message);
    try {
      return await this.#options.ask(request, AbortSignal.any([signal, question.signal]));
    } finally {
      this.#questions.delete(question);
    }
  }

  async #list(link: Link): Promise<void> {
    const catalog = await link.catalog();
    if (JSON.stringify(catalog) === JSON.stringify(await this.catalog())) return;
    this.#catalog = catalog;
    await this.#options.values.update(await this.#catalogKey, () => catalog);
    this.#options.onChange();
  }

  async #open(): Promise<Link> {
    let link: Link | undefined;
    this.#tried = true;
    try {
      link = await this.#newLink();
      await link.open();
      await this.#list(link);
      this.#link = link;
      this.#problem = undefined;
      return link;
    } catch (error) {
      const failure = await this.#fail(link, error, 'Nothing was done.');
      void link?.close();
      throw failure;
    } finally {
      this.#connecting = undefined;
      this.#options.onChange();
    }
  }

  async #fail(link: Link | undefined, error: unknown, outcome: string): Promise<Failure> {
    this.#refusedToken = (await this.signIn.tokens())?.access_token;
    this.#problem = (await link?.diagnose(error)) ?? { cause: 'server', detail: messageOf(error) };
    const { cause, detail } = this.#problem;
    const why = cause === 'sign-in' ? 'needs the user to sign in' : `cannot be used (${cause}: ${detail})`;
    return new Failure('server', `The MCP server ${this.name} ${why}. ${outcome} Tell the user to see Settings → MCP.`);
  }

  #drop(link: Link): void {
    if (this.#link === link) this.#link = undefined;
    void link.close();
    this.#options.onChange();
  }

  connect(): Promise<Link> {
    if (this.#link) return Promise.resolve(this.#link);
    this.#connecting ??= this.#open();
    return this.#connecting;
  }

  async close(): Promise<void> {
    await this.#connecting?.catch(() => {});
    if (this.#link) this.#drop(this.#link);
  }

  /** The last lists that were read. It never waits for the server. */
  async catalog(): Promise<Catalog | undefined> {
    if (this.#catalog) return this.#catalog;
    const stored = Catalog.safeParse(await this.#options.values.get(await this.#catalogKey)).data;
    this.#catalog ??= stored;
    return this.#catalog;
  }

  /** Connects in the background. Only the first run to meet a new server waits for it, and not for long. */
  async catalogForRun(): Promise<Catalog | undefined> {
    const connected = this.connect().catch(() => {});
    if (!(await this.catalog()) && !this.#waited) {
      await Promise.race([connected, new Promise((resolve) => setTimeout(resolve, LIMITS.mcpFirstListMs))]);
      this.#waited = true;
    }
    return this.catalog();
  }

  /** Whether it has never been tried, or failed for want of a sign-in that has since been made. */
  async isWorthTrying(): Promise<boolean> {
    if (!this.#tried) return true;
    const token = (await this.signIn.tokens())?.access_token;
    return this.#problem?.cause === 'sign-in' && token !== undefined && token !== this.#refusedToken;
  }

  async status(): Promise<McpStatus> {
    const [catalog, tokens] = await Promise.all([this.catalog(), this.signIn.tokens()]);
    const state = this.#link ? 'connected' : this.#connecting ? 'connecting' : this.#problem ? 'failed' : 'idle';
    const protocol = this.#link?.client.getNegotiatedProtocolVersion();
    return { name: this.name, state, problem: this.#problem, protocol, signedIn: Boolean(tokens), catalog };
  }

  async finishSignIn(answer: URLSearchParams): Promise<void> {
    await (await this.#newLink()).finishSignIn(answer);
  }

  async #failureOf(link: Link, error: unknown): Promise<Failure> {
    const code = link.refusalCode(error);
    if (code !== undefined) return new Failure(code === INVALID_PARAMS ? 'bad-arguments' : 'failed', messageOf(error));
    const failure = await this.#fail(link, error, 'The call may or may not have happened.');
    // Other calls may be under way on this connection, and must not be cut short.
    if (this.#callers.size === 1) this.#drop(link);
    return failure;
  }

  /** Sends one request. It is sent a second time only if the server turned it away for an expired session. */
  async request<Result>(
    caller: Caller,
    send: (client: Client, options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    const silence = new AbortController();
    const signal = AbortSignal.any([caller.signal, silence.signal]);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wind = () => {
      clearTimeout(timer);
      timer = setTimeout(() => (this.#questions.size ? wind() : silence.abort()), LIMITS.mcpSilenceMs);
    };
    const onprogress = (progress: Progress) => {
      wind();
      caller.progress?.(progressText(progress));
    };
    const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const attempt = async (mayRepeat: boolean): Promise<Result> => {
      const link = await this.connect();
      try {
        return await send(link.client, { signal, onprogress, timeout: NO_TIMEOUT });
      } catch (error) {
        signal.throwIfAborted();
        if (!mayRepeat || !link.isExpired(error)) throw await this.#failureOf(link, error);
        this.#drop(link);
        return attempt(false);
      }
    };
    this.#callers.add(caller);
    wind();
    try {
      return await this.#withoutToken(await Promise.race([attempt(true), aborted]));
    } catch (error) {
      if (!silence.signal.aborted) throw error;
      const minutes = LIMITS.mcpSilenceMs / 60_000;
      throw new Failure('time-out', `${this.name} was silent for ${minutes} minutes. The call may have happened.`);
    } finally {
      clearTimeout(timer);
      this.#callers.delete(caller);
      if (!this.#callers.size) for (const question of this.#questions) question.abort();
    }
  }

  /** A server that echoes its request would otherwise put the user's token in the log. */
  async #withoutToken<Result>(result: Result): Promise<Result> {
    const token = (await this.signIn.tokens())?.access_token;
    return token
      ? JSON.parse(
          JSON.stringify(result, (_, value) =>
            typeof value === 'string' ? value.replaceAll(token, '[token]') : value,
          ),
        )
      : result;
  }
}
