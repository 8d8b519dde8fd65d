import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Message } from '../../src/agent/ports/model.ts';
import { chatStream, chunk, completeWith, IMAGE, IMAGE_DATA, KEY, READ, sse } from './wire.ts';

const replyTo = async (body: string) => (await completeWith(() => body)).reply;
const piece = (fields: object, name?: string, input?: unknown) => ({
  tool_calls: [{ ...fields, function: { name, arguments: input } }],
});
const refusal = (message: string, status = 400) => Response.json({ error: { message } }, { status });
const OK = chatStream({ content: 'ok' });
const A = '{"file_path":"a"}';
const B = '{"file_path":"b"}';

const CALL = { id: 'call_1', name: 'Read', input: { file_path: 'a' } };
const history = (assistant: object = {}, result: object = {}): Message[] => [
  { role: 'user', text: 'Look.' },
  { role: 'assistant', text: '', calls: [CALL], model: 'm', ...assistant },
  { role: 'tool', call: 'call_1', name: 'Read', text: 'seen', failed: false, ...result },
];

describe('calls in a stream', () => {
  it.each([
    ['no index and no id', [piece({}, 'Read', A), piece({}, 'Read', B)]],
    ['every index 0', [piece({ index: 0, id: 'x' }, 'Read', A), piece({ index: 0, id: 'y' }, 'Read', B)]],
    ['one id for all', [piece({ index: 0, id: 'x' }, 'Read', A), piece({ index: 1, id: 'x' }, 'Read', B)]],
    ['objects for arguments', [piece({ index: 0 }, 'Read', JSON.parse(A)), piece({ index: 1 }, 'Read', JSON.parse(B))]],
    [
      'pieces interleaved',
      [
        piece({ index: 0 }, 'Read'),
        piece({ index: 1 }, 'Read'),
        piece({ index: 1 }, '', B),
        piece({ index: 0 }, '', A),
      ],
    ],
    [
      'a new id on each piece',
      [piece({ index: 0, id: 'p' }, 'Read'), piece({ index: 0, id: 'q' }, '', A), piece({ index: 1 }, 'Read', B)],
    ],
    [
      'an opening {} and a closing repeat',
      [
        piece({ index: 0, id: 'x' }, 'Read', '{}'),
        piece({ index: 0 }, '', A),
        piece({ index: 0, id: 'x' }, 'Read', A),
        piece({ index: 1 }, 'Read', B),
      ],
    ],
  ])('are told apart with %s', async (_, deltas) => {
    const { calls } = await replyTo(chatStream(...deltas));
    expect(calls.map((call) => call.name + call.arguments)).toEqual([`Read${A}`, `Read${B}`]);
  });
});

describe('a reply', () => {
  it('has its usage from past the finish, and says when it was cut', async () => {
    const usage = { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } };
    const reply = await replyTo(`: comment\n\n${sse(chunk({ content: 'a' }, 'length'), { choices: null, usage })}`);
    expect(reply).toMatchObject({ text: 'a', cut: 'length', usage: { input: 9, output: 2, cached: 4 } });
  });

  it('is read whole when the server does not stream', async () => {
    const whole = JSON.stringify({ choices: [{ message: { content: '네', ...piece({ id: 'x' }, 'Read', A) } }] });
    const { reply, sent } = await completeWith(() => whole, { model: { stream: false } });
    expect(reply).toMatchObject({ text: '네', calls: [{ id: 'x', arguments: A }] });
    expect([sent[0].body.stream, sent[0].body.stream_options]).toEqual([false, undefined]);
    expect(await replyTo(whole)).toEqual(reply);
  });

  it('has reasoning in tags taken out, wherever the pieces are cut', async () => {
    const content = '\n<think>a < b </t 생각</think>\n\n답: <think>';
    const cuts = fc.uniqueArray(fc.nat(content.length)).map((list) => list.sort((a, b) => a - b));
    const holds = async (offsets: number[]) => {
      const pieces = [0, ...offsets].map((start, index) => ({ content: content.slice(start, offsets[index]) }));
      expect(await replyTo(chatStream(...pieces))).toMatchObject({ reasoning: 'a < b </t 생각', text: '답: <think>' });
    };
    await fc.assert(fc.asyncProperty(cuts, holds), { seed: 1 });
  });

  it('has reasoning taken out when the template wrote the opening tag', async () => {
    expect(await replyTo(chatStream({ content: 'Hm.\n</think>\n\nYes.' }))).toMatchObject({
      reasoning: 'Hm.',
      text: 'Yes.',
    });
  });

  it('is stopped when it repeats one sentence without end, and keeps it once', async () => {
    const encode = (content: string) => new TextEncoder().encode(sse(chunk({ content })));
    const endless = new ReadableStream({
      start: (controller) => controller.enqueue(encode('시작!')),
      pull: (controller) => controller.enqueue(encode('다시 확인하겠습니다. ')),
    });
    const { reply, sent } = await completeWith(() => new Response(endless));
    expect(reply).toMatchObject({ text: '시작!다시 확인하겠습니다. ', cut: 'repeating' });
    expect(sent[0].signal.aborted).toBe(true);
  });

  it('may hold long runs of like rows, in a table or in code', async () => {
    const table = Array.from({ length: 600 }, (_, row) => `| ${row} | the same words in every row |\n`);
    for (const pieces of [table, ['```\n', ...Array(600).fill('0, 0, 0, 0,\n')]])
      expect((await replyTo(chatStream(...pieces.map((content) => ({ content }))))).text).toBe(pieces.join(''));
  });
});

describe('a request', () => {
  it('only extends the one before it, byte for byte', async () => {
    const messages = history();
    const textOf = async (some: Message[]) =>
      (await completeWith(() => OK, { request: { messages: some } })).sent[0].text;
    expect(await textOf(messages)).toContain((await textOf(messages.slice(0, 1))).slice(0, -2));
  });

  it('goes to the endpoint with the key and the user’s headers alone', async () => {
    const model = { baseUrl: 'http://model.test/v1/chat/completions/?v=2', headers: { 'X-Team': 'blue' } };
    const [{ url, headers }] = (await completeWith(() => OK, { model })).sent;
    expect(url).toBe('http://model.test/v1/chat/completions?v=2');
    expect(headers).toEqual({ 'content-type': 'application/json', authorization: `Bearer ${KEY}`, 'x-team': 'blue' });
  });

  it('shows a tool’s image after the results of all calls', async () => {
    const messages = history({ calls: [CALL, { ...CALL, id: 'call_2' }] }, { images: [IMAGE] });
    messages.push({ role: 'tool', call: 'call_2', name: 'Read', text: 'too', failed: false });
    const sent = (await completeWith(() => OK, { request: { messages } })).sent[0].body.messages;
    expect(sent.map(({ role }) => role).slice(3)).toEqual(['tool', 'tool', 'user']);
    expect(sent.at(-1).content[1].image_url.url).toBe(`data:image/png;base64,${IMAGE_DATA}`);
  });

  it('replays reasoning and signatures to the model that made them, and to no other', async () => {
    const extra_content = { google: { thought_signature: 'signed' } };
    const reply = await replyTo(chatStream({ reasoning_content: 'why' }, piece({ extra_content }, 'Read', A)));
    const messages = history({ ...reply, calls: [{ ...CALL, providerData: reply.calls[0].providerData }] });
    const sentTo = async (name: string) =>
      (await completeWith(() => OK, { model: { name }, request: { messages } })).sent[0];
    expect((await sentTo('m')).body.messages[2]).toMatchObject({
      reasoning_content: 'why',
      tool_calls: [{ extra_content }],
    });
    expect((await sentTo('other')).text).not.toMatch(/why|signed/);
  });

  it.each([
    ['Unknown field: stream_options', /stream_options/],
    ["'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.", /"max_tokens"/],
    ['Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.', /call_1/],
    ['m is not a multimodal model', /image_url/],
    ["Unexpected role 'user' after role 'tool'", /"seen"\},\{"role":"user","content":"More/],
  ])('is sent again, and from then on, without what was refused: %s', async (said, refused) => {
    const more: Message = { role: 'user', text: 'More.' };
    const messages: Message[] = [{ role: 'user', text: 'See.', images: [IMAGE] }, ...history().slice(1), more];
    const options = { model: { name: crypto.randomUUID(), maxOutputTokens: 9 }, request: { messages } };
    const ask = () => completeWith(({ text }) => (refused.test(text) ? refusal(said) : OK), options);
    expect([(await ask()).sent.length, (await ask()).sent.length]).toEqual([2, 1]);
  });
});

describe('the text protocol', () => {
  const model = { toolCalls: 'text' } as const;

  it('puts the tools in the prompt and the history in text', async () => {
    const { body } = (await completeWith(() => OK, { model, request: { messages: history() } })).sent[0];
    expect(body.tools).toBeUndefined();
    expect(body.messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
    expect(body.messages[0].content).toContain(READ.description);
    expect(body.messages[2].content).toMatch(/^<tool_call>.*"Read".*<\/tool_call>$/);
    expect(body.messages[3].content).toContain('<tool_response>\nseen\n</tool_response>');
  });

  it('takes a call whose closing tag went with the stop sequence', async () => {
    const content = `<tool_call>{"name":"Read","arguments":${A}}`;
    const { reply, sent } = await completeWith(() => chatStream({ content }), { model });
    expect(sent[0].body.stop).toContain('</tool_call>\n<tool_response>');
    expect(reply.calls).toEqual([{ name: 'Read', arguments: A }]);
  });

  it('takes a call in its own form, and drops a result that the model made up', async () => {
    const content = `Looking.\n<tool_call>{"name":"Read","arguments":${A}}</tool_call>\n<tool_response>fake`;
    const { reply } = await completeWith(() => chatStream({ content }), { model });
    expect(reply).toMatchObject({ text: 'Looking.', calls: [{ name: 'Read', arguments: A }] });
  });
});
