import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { type Loopback, sendJson, serveAcrossOrigins } from './loopback.ts';
import { type Reply, say } from './replies.ts';

export interface ChatRequest {
  messages: { role: string; content: string | { text?: string }[] | null }[];
  tools?: { function: { name: string } }[];
}

/** A list, whose last reply repeats for ever, or a function of the request and its number from 0. */
export type Script = Reply[] | ((request: ChatRequest, index: number) => Reply | Promise<Reply>);

export interface ScriptedModel extends Loopback {
  baseUrl: string;
  script: Script;
  /** The loop's requests. A side request, which offers no tools, gets a fixed sentence and is left out. */
  requests: ChatRequest[];
  /** For each request but the first: the time since the last reply's end, and the request's size. */
  gaps: { ms: number; bytes: number }[];
  /** Resolves once `count` requests have arrived. */
  asked(count: number): Promise<void>;
  /** The tool results in the latest request, oldest first. */
  results(): string[];
}

export const textOf = ({ content }: ChatRequest['messages'][number]): string =>
  typeof content === 'string' ? content : (content ?? []).map(({ text }) => text).join('');

/** Sends a reply in one API's format. */
export type Speak = (response: ServerResponse, reply: Reply, index: number) => unknown;

async function speakChat(response: ServerResponse, reply: Reply, index: number) {
  const chunk = (delta: object, finish: string | null = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`;
  const calls = reply.calls?.map(({ name, input }, position) => ({
    index: position,
    id: `call-${index}-${position}`,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(chunk({ role: 'assistant', reasoning_content: reply.reasoning, content: reply.text }));
  for await (const content of reply.stream ?? []) {
    if (response.destroyed) return;
    response.write(chunk({ content }));
  }
  response.end(`${chunk({ tool_calls: calls }, calls ? 'tool_calls' : 'stop')}data: [DONE]\n\n`);
}

/** A server that plays a script, as chat completions unless told otherwise. */
export async function serveModel(script: Script, speak: Speak = speakChat): Promise<ScriptedModel> {
  const arrivals = new EventEmitter();
  let repliedAt: number | undefined;

  const server = await serveAcrossOrigins(async ({ request, response, body, arrivedAt }) => {
    if (request.method === 'GET') return sendJson(response, { data: [{ id: 'scripted' }] });
    const asked: ChatRequest = JSON.parse(body);
    if (!asked.tools?.length) return speak(response, say('The work so far went as planned.'), 0);

    if (repliedAt) model.gaps.push({ ms: arrivedAt - repliedAt, bytes: Buffer.byteLength(body) });
    const index = model.requests.push(asked) - 1;
    arrivals.emit('request');
    const playing = model.script;
    const reply = Array.isArray(playing) ? (playing[index] ?? playing.at(-1) ?? {}) : await playing(asked, index);
    if (reply.error) {
      response.setHeader('retry-after', '0');
      return sendJson(response, { error: { message: reply.error.message } }, reply.error.status);
    }
    await speak(response, reply, index);
    repliedAt = performance.now();
  });

  const model: ScriptedModel = {
    ...server,
    baseUrl: `${server.origin}/v1`,
    script,
    requests: [],
    gaps: [],
    async asked(count) {
      while (model.requests.length < count) await once(arrivals, 'request');
    },
    results: () => (model.requests.at(-1)?.messages ?? []).filter(({ role }) => role === 'tool').map(textOf),
  };
  return model;
}
