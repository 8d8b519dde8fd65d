import type {
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { McpServer } from '../../agent/settings/schema.ts';

/** Small values by key, shared by all tabs. */
export interface Values {
  get(key: string): Promise<unknown>;
  /** Replaces a value in one transaction. */
  update<Value>(key: string, change: (before: Value | undefined) => Value): Promise<void>;
}

interface Credentials {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
}

/** A sign-in that was offered. It ends in another tab, which knows it by its `state` alone. */
export interface Attempt {
  state: string;
  verifier: string;
  server: string;
  workspace?: string;
  url: string;
}

const ATTEMPTS_KEY = 'mcp-sign-ins';
const ATTEMPTS_KEPT = 50;

/** Each attempt can be taken once. */
export async function takeAttempt(values: Values, state: string | null): Promise<Attempt | undefined> {
  let taken: Attempt | undefined;
  await values.update<Attempt[]>(ATTEMPTS_KEY, (attempts = []) => {
    taken = attempts.find((attempt) => attempt.state === state);
    return attempts.filter((attempt) => attempt !== taken);
  });
  return taken;
}

/** One server's OAuth credentials. They are kept apart from the settings, and so out of every export. */
export class SignIn implements OAuthClientProvider {
  readonly redirectUrl: string;
  /** Where the user can sign in, once the server has asked for that. Only a click opens it. */
  page: string | undefined;
  /** The attempt that is being finished. */
  attempt: Attempt | undefined;
  readonly #values: Values;
  readonly #key: string;
  readonly #oauth: McpServer['oauth'];
  readonly #subject: Pick<Attempt, 'server' | 'workspace' | 'url'>;
  #verifier = '';

  constructor(values: Values, redirectUrl: string, { url, oauth }: McpServer, server: string, workspace?: string) {
    this.redirectUrl = redirectUrl;
    this.#values = values;
    this.#key = `mcp-credentials:${url}`;
    this.#oauth = oauth;
    this.#subject = { server, workspace, url };
  }

  get clientMetadata() {
    return {
      client_name: 'AX Copilot',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  #stored = async () => ((await this.#values.get(this.#key)) ?? {}) as Credentials;
  #save = (patch: Credentials) => this.#values.update<Credentials>(this.#key, (before) => ({ ...before, ...patch }));

  async clientInformation() {
    const { client } = await this.#stored();
    if (!this.#oauth) return client;
    // The issuer that first saw this id stays bound to it, so that no other is ever sent its secret.
    const issuer = client?.client_id === this.#oauth.clientId ? client.issuer : undefined;
    return { client_id: this.#oauth.clientId, client_secret: this.#oauth.clientSecret, issuer };
  }

  state = () => crypto.randomUUID();
  saveClientInformation = (client: StoredOAuthClientInformation) => this.#save({ client });
  tokens = async () => (await this.#stored()).tokens;
  saveTokens = (tokens: StoredOAuthTokens) => this.#save({ tokens });
  discoveryState = async () => (await this.#stored()).discovery;
  saveDiscoveryState = (discovery: OAuthDiscoveryState) => this.#save({ discovery });
  codeVerifier = () => this.attempt?.verifier ?? '';

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier;
  }

  async redirectToAuthorization(page: URL): Promise<void> {
    const attempt = { ...this.#subject, state: page.searchParams.get('state') ?? '', verifier: this.#verifier };
    await this.#values.update<Attempt[]>(ATTEMPTS_KEY, (attempts = []) => [...attempts, attempt].slice(-ATTEMPTS_KEPT));
    this.page = page.href;
  }

  async invalidateCredentials(scope: 'all' | 'client' | 'tokens' | 'verifier' | 'discovery'): Promise<void> {
    if (scope === 'all') await this.#values.update(this.#key, () => ({}));
    else if (scope !== 'verifier') await this.#save({ [scope]: undefined });
  }
}
