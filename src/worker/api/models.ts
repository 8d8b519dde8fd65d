import type { ModelSettings } from '../../agent/settings/schema.ts';

export type ServerKind = 'vllm' | 'ollama' | 'llama.cpp' | 'lm-studio' | 'other';

/** Why a connection fails. The screen words the fix, by cause and by server. */
export interface ConnectionProblem {
  cause:
    | 'unreachable'
    | 'cors'
    | 'mixed-content'
    | 'local-network'
    | 'policy'
    | 'key'
    | 'not-an-api'
    | 'no-such-model'
    | 'tools-off'
    | 'server';
  server: ServerKind;
  /** The server's or the browser's own words. */
  detail: string;
}

export type Server = Pick<ModelSettings, 'api' | 'baseUrl' | 'apiKey' | 'headers'>;

export interface ModelApi {
  /** `baseUrl` in the result is the address that worked, as when `/v1` was left off. */
  listModels(
    server: Server,
  ): Promise<
    | { baseUrl: string; server: ServerKind; models: { name: string; contextTokens?: number }[] }
    | { problem: ConnectionProblem }
  >;
  /** Makes one small request that offers a tool. */
  testModel(model: Server & { name: string }): Promise<{ ms: number } | { problem: ConnectionProblem }>;
}
