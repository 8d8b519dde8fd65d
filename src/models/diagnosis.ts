import { z } from 'zod';
import { bounded } from '../agent/bounded-reply.ts';
import { messageOf } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import type { Blobs } from '../agent/ports/files.ts';
import { findTextCalls } from '../agent/repair/text-calls.ts';
import { ModelSettings } from '../agent/settings/schema.ts';
import { APIS } from './apis.ts';
import { endpointOf, headersOf, rootOf, type Server, withoutSecrets } from './endpoint.ts';
import { createComplete } from './index.ts';
import { ServerError } from './server-error.ts';

const LIST_MS = 15_000;
/** A local server may first have to load the model. */
const TEST_MS = 180_000;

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

export interface Listing {
  /** The address that worked, as when `/v1` was left off. */
  baseUrl: string;
  server: ServerKind;
  models: { name: string; contextTokens?: number }[];
}

/** What the browser knows that a failed `fetch` does not say. */
export interface Vantage {
  fetch: typeof fetch;
  pageIsHttps: boolean;
  isDenied(permission: 'loopback-network' | 'local-network'): Promise<boolean>;
}

const tokens = z.number().int().min(1024).optional().catch(undefined);
const Listed = z.object({
  id: z.string().optional(),
  name: z.string().optional(),
  owned_by: z.string().optional().catch(undefined),
  max_model_len: tokens,
  context_length: tokens,
  max_input_tokens: tokens,
  inputTokenLimit: tokens,
  supportedGenerationMethods: z.array(z.string()).optional().catch(undefined),
  meta: z.object({ n_ctx: tokens }).optional().catch(undefined),
});
const cursor = z.string().optional().catch(undefined);
const queryOf = (name: string, value: unknown) => (value ? `?${new URLSearchParams({ [name]: `${value}` })}` : '');
/** `next` is the query for the page that follows. */
const Page = z.union([
  z
    .object({ data: z.array(Listed).nullable(), has_more: z.unknown().optional(), last_id: cursor })
    .transform(({ data, has_more, last_id }) => ({
      listed: data ?? [],
      next: queryOf('after_id', has_more && last_id),
    })),
  z
    .object({ models: z.array(Listed), nextPageToken: cursor })
    .transform(({ models, nextPageToken }) => ({ listed: models, next: queryOf('pageToken', nextPageToken) })),
  z.array(Listed).transform((listed) => ({ listed, next: '' })),
]);

const BY_OWNER: Record<string, ServerKind> = {
  vllm: 'vllm',
  llamacpp: 'llama.cpp',
  library: 'ollama',
  organization_owner: 'lm-studio',
};
const BY_PORT: Record<string, ServerKind> = { 11434: 'ollama', 1234: 'lm-studio' };
const LOOPBACK = /^(127\.[\d.]+|(.*\.)?localhost)$/;
const PRIVATE = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$/;

export function problemWith(
  server: Server,
  cause: ConnectionProblem['cause'],
  detail: string,
): { problem: ConnectionProblem } {
  const named = /tool-call-parser/.test(detail) ? 'vllm' : /--jinja/.test(detail) ? 'llama.cpp' : undefined;
  const kind = named ?? BY_PORT[new URL(server.baseUrl).port] ?? 'other';
  return { problem: { cause, server: kind, detail: withoutSecrets(detail, server).slice(0, 600) } };
}

/** A request that asks to read nothing gets through where only CORS stands in the way. */
async function whyNoAnswer(
  { fetch, pageIsHttps, isDenied }: Vantage,
  server: Server,
  error: unknown,
): Promise<ConnectionProblem['cause']> {
  if ((error as { why?: string }).why === 'redirect') return 'not-an-api';
  if ((error as Error).name === 'TimeoutError') return 'unreachable';
  const probe = fetch(endpointOf(server, 'models'), { mode: 'no-cors', signal: AbortSignal.timeout(LIST_MS) });
  if (await probe.then(Boolean, () => false)) return 'cors';
  const { protocol, hostname } = new URL(server.baseUrl);
  const loopback = LOOPBACK.test(hostname);
  if (await isDenied(loopback ? 'loopback-network' : 'local-network')) return 'local-network';
  return pageIsHttps && protocol === 'http:' && !loopback && !PRIVATE.test(hostname) ? 'mixed-content' : 'unreachable';
}

export async function listModels(vantage: Vantage, server: Server): Promise<Listing | { problem: ConnectionProblem }> {
  const asTyped = await listAt(vantage, server);
  const retry =
    'problem' in asTyped && ['not-an-api', 'cors'].includes(asTyped.problem.cause) && !/\/v\d\w*$/.test(rootOf(server));
  if (!retry) return asTyped;
  const versioned = await listAt(vantage, {
    ...server,
    baseUrl: endpointOf(server, APIS[server.api].version),
  });
  return 'problem' in versioned && versioned.problem.cause !== 'key' ? asTyped : versioned;
}

async function pageAt(vantage: Vantage, server: Server, query: string) {
  let response: Response;
  let body: string;
  try {
    response = await vantage.fetch(endpointOf(server, `models${query}`), {
      headers: headersOf(server),
      signal: AbortSignal.timeout(LIST_MS),
    });
    body = await bounded(response).text();
  } catch (error) {
    return problemWith(server, await whyNoAnswer(vantage, server, error), messageOf(error));
  }
  if (!response.ok) {
    const { aboutKey, said } = new ServerError(body, response.status);
    return problemWith(
      server,
      aboutKey ? 'key' : response.status < 500 ? 'not-an-api' : 'server',
      `HTTP ${response.status} ${said}`,
    );
  }
  const { data } = Page.safeParse(await new Response(body).json().catch(() => undefined));
  return data ?? problemWith(server, 'not-an-api', body);
}

async function listAt(vantage: Vantage, server: Server): Promise<Listing | { problem: ConnectionProblem }> {
  const all: z.infer<typeof Listed>[] = [];
  const asked = new Set<string>();
  for (let query = ''; !asked.has(query) && asked.size < LIMITS.modelListPages; ) {
    const page = await pageAt(vantage, server, query);
    if ('problem' in page) return page;
    asked.add(query);
    all.push(...page.listed.filter(({ id }) => !id || !all.some((known) => known.id === id)));
    query = page.next;
  }
  // Gemini lists its models for embeddings, images and video too.
  const listed = all.filter((model) => model.supportedGenerationMethods?.includes('generateContent') ?? true);
  return {
    baseUrl: rootOf(server) + new URL(server.baseUrl).search,
    server: BY_OWNER[listed[0]?.owned_by ?? ''] ?? 'other',
    models: listed.map((model) => ({
      name: model.id ?? model.name?.replace(/^models\//, '') ?? '',
      contextTokens:
        model.max_model_len ??
        model.meta?.n_ctx ??
        model.context_length ??
        model.max_input_tokens ??
        model.inputTokenLimit,
    })),
  };
}

const PING = {
  name: 'report_status',
  description: 'Reports a status.',
  parameters: { type: 'object', properties: { status: { type: 'string' } }, required: ['status'] },
};
const NO_BLOBS: Blobs = {
  put: () => Promise.reject(new Error('The test stores nothing.')),
  get: () => Promise.reject(new Error('The test sends no image.')),
};

/** Asks for one call of a tool, since a server may take tools and never show them to its model. */
export async function testModel(
  vantage: Vantage,
  given: Server & { name: string },
): Promise<{ ms: number } | { problem: ConnectionProblem }> {
  const model = ModelSettings.parse({ id: given.name, maxOutputTokens: 1024, ...given });
  const request = {
    system: 'You act by calling tools.',
    tools: [PING],
    messages: [{ role: 'user' as const, text: 'Report the status "ready".' }],
  };
  const started = performance.now();
  try {
    const reply = await createComplete(vantage.fetch)(model, request, {
      signal: AbortSignal.timeout(TEST_MS),
      blobs: NO_BLOBS,
      onDelta() {},
    });
    const called =
      reply.calls.length ||
      reply.cut === 'length' ||
      model.toolCalls === 'text' ||
      findTextCalls(reply.text, [PING]).calls.length;
    return called
      ? { ms: Math.round(performance.now() - started) }
      : problemWith(given, 'tools-off', `Asked to call a tool, the model wrote: ${reply.text}`);
  } catch (error) {
    if (!(error instanceof ServerError)) {
      const listing = await listAt(vantage, given);
      return 'problem' in listing ? listing : problemWith(given, 'server', messageOf(error));
    }
    const missing = error.status === 404 && (/model/i.test(error.said) ? 'no-such-model' : 'not-an-api');
    return problemWith(
      given,
      error.aboutKey ? 'key' : error.kind === 'no-tools' ? 'tools-off' : missing || 'server',
      error.said || error.message,
    );
  }
}
