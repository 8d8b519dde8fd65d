// All that uses the SDK at run time. It is loaded when the first server is reached.
import {
  auth,
  Client,
  type ElicitRequestParams,
  type FetchLike,
  isJSONRPCRequest,
  type JSONRPCMessage,
  ProtocolError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import { bounded } from '../../agent/bounded-reply.ts';
import { messageOf } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import { originOf } from '../../agent/settings/origins.ts';
import type { McpServer } from '../../agent/settings/schema.ts';
import { NetworkRefusal } from '../../network/connection.ts';
import { Catalog } from './catalog.ts';
import type { SignIn } from './sign-in.ts';
import type { McpAnswer, McpProblem } from './status.ts';

interface LinkOptions {
  config: McpServer;
  fetch: typeof fetch;
  signIn: SignIn;
  ask(request: ElicitRequestParams, signal: AbortSignal): Promise<McpAnswer>;
  onListsChanged(): void;
  onLost(): void;
}

/** The SDK would wait out its time-out for an answer whose stream has ended and cannot be resumed. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(message: JSONRPCMessage, options?: Parameters<StreamableHTTPClientTransport['send']>[1]) {
    if (!isJSONRPCRequest(message) || options?.onRequestStreamEnd) return super.send(message, options);
    const error = {
      code: -32_000,
      message: 'The connection ended before the answer came, so the call may have happened.',
    };
    // The client ignores this for a request that was answered.
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

const statusOf = (error: unknown) =>
  error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined;

/** One connection to one server. */
export class Link {
  readonly client: Client;
  readonly #options: LinkOptions;
  #transport: Transport | undefined;
  /** The SDK takes the lock's refusal for a CORS failure and goes on, so it is noted here. */
  #refused: McpProblem | undefined;
  #lastFailed = false;

  constructor(options: LinkOptions) {
    this.#options = options;
    const changed = { autoRefresh: false, onChanged: options.onListsChanged };
    this.client = new Client(
      { name: 'ax-copilot', version },
      {
        capabilities: { elicitation: { form: { applyDefaults: true }, url: {} } },
        versionNegotiation: { mode: options.config.type === 'sse' ? 'legacy' : 'auto' },
        listChanged: { tools: changed, prompts: changed, resources: changed },
      },
    );
    this.client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => options.ask(params, mcpReq.signal));
  }

  /** The server's own headers go to the server alone, never to its sign-in service. */
  readonly #fetch: FetchLike = async (url, init) => {
    const { config, fetch } = this.#options;
    const origin = originOf(String(url));
    const headers = new Headers(origin === originOf(config.url) ? config.headers : undefined);
    for (const [name, value] of new Headers(init?.headers)) headers.set(name, value);
    try {
      const response = await fetch(url, { ...init, headers });
      this.#lastFailed = false;
      return bounded(response);
    } catch (error) {
      this.#lastFailed = error instanceof TypeError;
      if (error instanceof NetworkRefusal)
        this.#refused ??= {
          cause: error.why === 'redirect' ? 'redirect' : 'origin',
          detail: error.message,
          address: origin,
        };
      throw error;
    }
  };

  async #connect(Kind: typeof HttpTransport | typeof SSEClientTransport): Promise<void> {
    const { config, signIn, onLost } = this.#options;
    const hasKey = new Headers(config.headers).has('authorization');
    this.#transport = new Kind(new URL(config.url), { fetch: this.#fetch, authProvider: hasKey ? undefined : signIn });
    const signal = AbortSignal.timeout(LIMITS.mcpConnectMs);
    await Promise.race([
      this.client.connect(this.#transport, { signal }),
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
    ]);
    // An SSE session ends with its stream.
    this.client.onerror = (error) => error instanceof SseError && onLost();
  }

  async open(): Promise<void> {
    if (this.#options.config.type === 'sse') return this.#connect(SSEClientTransport);
    try {
      await this.#connect(HttpTransport).catch((error) => {
        // An older server's CORS rules refuse the headers of the newer handshake. The SDK allows for that in a page,
        // but takes a worker for Node.
        const mayBeOlder = Object(error).code === SdkErrorCode.EraNegotiationFailed && !this.#refused;
        return mayBeOlder ? this.#connectToOlder(HttpTransport) : Promise.reject(error);
      });
    } catch (error) {
      if (![400, 404, 405].includes(statusOf(error) ?? 0)) throw error;
      // People seldom know which of the two transports a server speaks.
      await this.#connectToOlder(SSEClientTransport).catch(() => Promise.reject(error));
    }
  }

  async #connectToOlder(Kind: typeof HttpTransport | typeof SSEClientTransport): Promise<void> {
    await this.client.close();
    this.client.setVersionNegotiation({ mode: 'legacy' });
    await this.#connect(Kind);
  }

  async catalog(): Promise<Catalog> {
    const { client } = this;
    const offers = client.getServerCapabilities() ?? {};
    const options = { timeout: LIMITS.mcpConnectMs, cacheMode: 'refresh' } as const;
    // Some servers declare resources or prompts and then fail to list them, or list them without end, which is no reason
    // to lose their tools.
    const unlisted = () => undefined;
    const [tools, resources, prompts] = await Promise.all([
      offers.tools && client.listTools(undefined, options),
      offers.resources && client.listResources(undefined, options).catch(unlisted),
      offers.prompts && client.listPrompts(undefined, options).catch(unlisted),
    ]);
    return Catalog.parse({
      // Pages can overlap, and model APIs refuse a name that stands twice.
      tools: [...new Map(tools?.tools.map((tool) => [tool.name, tool])).values()].sort((a, b) =>
        a.name < b.name ? -1 : 1,
      ),
      resources: resources?.resources ?? [],
      prompts: prompts?.prompts ?? [],
    });
  }

  /** Whether the server refused a request, unread, because it has forgotten the session. */
  isExpired(error: unknown): boolean {
    return Boolean(this.#transport?.sessionId) && (statusOf(error) === 404 || statusOf(error) === 400);
  }

  /** The JSON-RPC error's code, when the server took the request and answered with one. */
  refusalCode = (error: unknown): number | undefined => (error instanceof ProtocolError ? error.code : undefined);

  async diagnose(error: unknown): Promise<McpProblem> {
    const { config, fetch, signIn } = this.#options;
    const detail = messageOf(error).slice(0, 500);
    const status = statusOf(error);
    if (error instanceof UnauthorizedError && signIn.page) return { cause: 'sign-in', detail, address: signIn.page };
    if (this.#refused) return this.#refused;
    if (status === 401 || status === 403 || error instanceof UnauthorizedError) return { cause: 'key', detail };
    if (status === 400 && !this.#transport?.sessionId && /session|not initialized/i.test(detail))
      return { cause: 'session-header', detail };
    const wrongContent =
      Object(error).code === SdkErrorCode.ClientHttpUnexpectedContent || /content type/i.test(detail);
    if (status === 404 || status === 405 || wrongContent) return { cause: 'not-mcp', detail };
    if (Object(error).name === 'TimeoutError' || Object(error).code === SdkErrorCode.RequestTimeout)
      return { cause: 'unreachable', detail };
    if (!this.#lastFailed) return { cause: 'server', detail };
    // A browser reports a CORS refusal and a dead server alike. Only the first answers a request that asks nothing.
    const probe = fetch(config.url, {
      mode: 'no-cors',
      method: 'HEAD',
      signal: AbortSignal.timeout(LIMITS.mcpFirstListMs),
    });
    return probe.then(
      () => ({ cause: 'cors', detail }),
      () => ({ cause: 'unreachable', detail }),
    );
  }

  /** Trades the code that the sign-in service sent back for tokens. */
  async finishSignIn(answer: URLSearchParams): Promise<void> {
    const authorizationCode = answer.get('code');
    if (!authorizationCode) throw new Error(`The sign-in was refused: ${answer.get('error') ?? 'no code came back'}.`);
    const { config, signIn } = this.#options;
    await auth(signIn, {
      serverUrl: config.url,
      authorizationCode,
      iss: answer.get('iss') ?? undefined,
      fetchFn: this.#fetch,
    });
  }

  async close(): Promise<void> {
    this.client.onerror = undefined;
    // A bridge keeps a process for each session that is not ended.
    if (this.#transport instanceof HttpTransport && this.#transport.sessionId) {
      const patience = new Promise((resolve) => setTimeout(resolve, LIMITS.mcpFirstListMs));
      await Promise.race([this.#transport.terminateSession().catch(() => {}), patience]);
    }
    await this.client.close();
    await this.#transport?.close();
  }
}
