import { describe, expect, it } from 'vitest';
import type { Message, Reply } from '../../src/agent/ports/model.ts';
import { INPUT, RECORDED, TEXT, THOUGHT } from './korean-streams.ts';
import { chunk, completeWith, IMAGE, IMAGE_DATA, inPieces, KEY, sse } from './wire.ts';

const historyAfter = (reply: Reply): Message[] => [
  { role: 'user', text: '읽어 주세요', images: [IMAGE] },
  {
    role: 'assistant',
    model: 'm',
    ...reply,
    calls: reply.calls.map(({ name, providerData }) => ({ id: 'functions.Read:0', name, input: INPUT, providerData })),
  },
  { role: 'tool', call: 'functions.Read:0', name: 'Read', text: '내용', failed: false },
];

/** As it comes back from the log. */
const stored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
const essence = ({ text, reasoning, calls, usage }: Reply) => ({
  text,
  reasoning,
  usage,
  calls: calls.map((call) => [call.name, JSON.parse(call.arguments)]),
});

describe.each(RECORDED)('$model.api', ({ model, events, path, keyHeader, asks }) => {
  const body = sse(...events);
  const expected = {
    text: TEXT,
    reasoning: THOUGHT,
    calls: [['Read', INPUT]],
    usage: { input: 30, output: 7, cached: 20 },
  };

  it('reads a Korean stream cut at every byte', async () => {
    const crlf = await completeWith(() => inPieces(body.replaceAll('\n', '\r\n'), 1), { model });
    expect(essence(crlf.reply)).toEqual(expected);
    const { reply, deltas } = await completeWith(() => inPieces(body, 1), { model });
    expect(essence(reply)).toEqual(expected);
    expect(deltas.flatMap(({ kind, text }) => (kind === 'text' ? text : [])).join('')).toBe(TEXT);
  });

  it('sends the key, the image and its own signed reasoning', async () => {
    const messages = stored(historyAfter((await completeWith(() => body, { model })).reply));
    const [sent] = (await completeWith(() => body, { model, request: { messages } })).sent;
    expect(sent.url).toBe(`http://model.test/v1/${path}`);
    expect(sent.headers[keyHeader]).toContain(KEY);
    expect(sent.headers['user-agent']).toBeUndefined();
    expect(sent.body).toMatchObject(asks);
    for (const part of [IMAGE_DATA, 'SIGNED', TEXT, '내용']) expect(sent.text).toContain(part);
  });

  it.each(RECORDED.filter((other) => other.model !== model))('goes on after $model.api', async (other) => {
    const messages = stored(historyAfter((await completeWith(() => sse(...other.events), other)).reply));
    const [{ text }] = (await completeWith(() => body, { model, request: { messages } })).sent;
    for (const part of [TEXT, INPUT.file_path, '내용']) expect(text).toContain(part);
    for (const part of ['SIGNED', THOUGHT, 'functions.Read:0']) expect(text).not.toContain(part);
    if (model.api === 'gemini') expect(text).toContain('skip_thought_signature_validator');
  });

  it('takes a stream that ends early, or breaks, for a busy server', async () => {
    const start = sse(...events.slice(0, 2));
    async function* broken() {
      yield new TextEncoder().encode(start);
      throw new TypeError('network error');
    }
    for (const answer of [start, `${start}data: {"a`, new Response(ReadableStream.from(broken()))])
      await expect(completeWith(() => answer, { model })).rejects.toMatchObject({ kind: 'busy' });
  });

  const silent = ({ signal }) =>
    new Response(new ReadableStream({ start: (stream) => signal.addEventListener('abort', () => stream.error()) }));

  it('gives up on a silent server', async () => {
    await expect(completeWith(silent, { model: { ...model, stallSeconds: 0.01 } })).rejects.toMatchObject({
      kind: 'busy',
      message: expect.stringContaining('0.01 s'),
    });
  });

  it('ends with the reason for which it was stopped', async () => {
    const stop = new AbortController();
    const answer = (sent) => {
      queueMicrotask(() => stop.abort('stopped'));
      return silent(sent);
    };
    await expect(completeWith(answer, { model, signal: stop.signal })).rejects.toBe('stopped');
  });

  it('names a refused key without showing it', async () => {
    const answer = () => Response.json({ error: { message: `bad credentials: ${KEY}` } }, { status: 401 });
    const error = await completeWith(answer, { model }).catch((thrown) => thrown);
    expect(error).toMatchObject({ kind: 'refused', message: expect.stringContaining('API key') });
    expect(`${error.stack} ${error.message} ${JSON.stringify(error)}`).not.toContain(KEY);
  });
});

describe('a Claude model that thinks on a budget', () => {
  const [, { events }] = RECORDED;
  const model = { api: 'anthropic', name: 'claude-haiku-4-5' } as const;
  const ask = (messages?: Message[]) =>
    completeWith(() => sse(...events), { model, request: messages && { messages } });

  it('thinks through its own turn, and not in one that another model began', async () => {
    const { reply } = await ask();
    expect((await ask(historyAfter(reply))).sent[0].body.thinking).toEqual({ type: 'enabled', budget_tokens: 2048 });
    expect((await ask(historyAfter({ ...reply, providerData: undefined }))).sent[0].body.thinking).toBeUndefined();
  });
});

it('a Responses server that refuses reasoning summaries is asked again, in one piece, without them', async () => {
  const message = 'Your organization must be verified to generate reasoning summaries.';
  const content = [{ type: 'output_text', text: TEXT, annotations: [] }];
  const whole = { output: [{ type: 'message', role: 'assistant', id: 't', content }] };
  const { reply, sent } = await completeWith(
    ({ body }) =>
      body.reasoning?.summary ? Response.json({ error: { message } }, { status: 400 }) : Response.json(whole),
    { model: { api: 'openai-responses', name: 'o3', stream: false } },
  );
  expect([reply.text, sent.length]).toEqual([TEXT, 2]);
});

describe('an error', () => {
  const failureOf = (answer: Response | string) => completeWith(() => answer).catch((error) => error);

  it.each([
    [400, 'prompt is too long: 9 tokens > 8 maximum', 'overflow'],
    [400, 'Your input exceeds the context window of this model', 'overflow'],
    [400, "This model's maximum context length is 8 tokens", 'overflow'],
    [400, 'The input token count (9) exceeds the maximum number of tokens', 'overflow'],
    [500, 'the request exceeds the available context size', 'overflow'],
    [400, 'tokens to keep is greater than the context length', 'overflow'],
    [400, 'Prompt contains 9 tokens, too large for model with 8', 'overflow'],
    [400, '"auto" tool choice requires --enable-auto-tool-choice', 'no-tools'],
    [400, 'gemma:2b does not support tools', 'no-tools'],
    [500, 'tools param requires --jinja flag', 'no-tools'],
    [400, 'tools[0].function.name is too long', 'refused'],
    [404, 'no such model', 'refused'],
    [429, 'insufficient_quota', 'refused'],
    [429, 'Please reduce the length of the messages, or wait', 'busy'],
    [529, 'Overloaded', 'busy'],
  ])('%i %s is %s', async (status, message, kind) => {
    const error = await failureOf(Response.json({ error: { message } }, { status }));
    expect(error).toMatchObject({ kind, message: expect.stringContaining(message) });
  });

  it('is found inside a reply that began well', async () => {
    const start = sse(chunk({ content: 'a' }));
    expect((await failureOf(start + sse({ error: { code: 502, message: 'upstream' } }))).kind).toBe('busy');
    expect((await failureOf(`${start}error: {"message":"exceeds the available context size"}\n\n`)).kind).toBe(
      'overflow',
    );
    expect((await failureOf('{"error":{"code":400,"message":"bad"}}')).kind).toBe('refused');
  });

  it('carries Retry-After, as seconds or as a date', async () => {
    const waitFor = async (header: string) =>
      (await failureOf(new Response('', { status: 429, headers: { 'retry-after': header } }))).retryAfterMs;
    expect(await waitFor('7')).toBe(7000);
    expect(await waitFor(new Date(Date.now() + 3_600_000).toUTCString())).toBeGreaterThan(3_000_000);
  });

  it('says so when the address is a web page', async () => {
    expect(await failureOf('<!doctype html>')).toMatchObject({
      kind: 'refused',
      message: expect.stringContaining('address'),
    });
  });
});
