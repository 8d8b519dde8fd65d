import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client';
import type { Catalog } from './catalog.ts';

/** Why a server cannot be used. The screen words the fix, by cause. */
export interface McpProblem {
  cause: 'unreachable' | 'cors' | 'session-header' | 'redirect' | 'origin' | 'sign-in' | 'key' | 'not-mcp' | 'server';
  /** The server's or the browser's own words. */
  detail: string;
  /** For `origin`, the origin that the lock refused; for `sign-in`, the page at which to sign in. */
  address?: string;
}

export interface McpStatus {
  name: string;
  state: 'idle' | 'connecting' | 'connected' | 'failed';
  problem?: McpProblem;
  protocol?: string;
  signedIn: boolean;
  /** The last one read, even while the server is down. */
  catalog?: Catalog;
}

/** What a server asks the user in mid-call. It lasts only as long as the call. */
export interface McpQuestion {
  id: string;
  server: string;
  request: ElicitRequestParams;
}

export type McpAnswer = Pick<ElicitResult, 'action' | 'content'>;

/** What `@` or `/` completes to. `text` comes after that sign. */
export interface McpCompletion {
  kind: 'resource' | 'prompt';
  text: string;
  description: string;
}
