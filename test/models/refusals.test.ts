import { expect, test } from 'vitest';
import type { Message } from '../../src/agent/ports/model.ts';
import { portableSchema } from '../../src/tools/mcp/portable-schema.ts';
import { holds, jsonOf, textOf } from '../fuzz/holds.ts';
import { chatStream, completeWith, IMAGE, IMAGE_DATA, READ, sse } from './wire.ts';

const refusal = (status: number, error: object, headers = {}) => Response.json({ error }, { status, headers });
const fine = chatStream({ content: 'Fine.' });
const imagesIn = ({ text }) => text.split(IMAGE_DATA).length - 1;
const showing = (text: string): Message => ({ role: 'user', text, images: [IMAGE] });
const gemini = { api: 'gemini', name: 'gemini-3-pro' } as const;
const fromGemini = (finishReason: string) =>
  sse({ candidates: [{ content: { role: 'model', parts: [{ text: 'I will' }] }, finishReason }] });

test('a server with a limit on images gets the newest', async () => {
  const answer = (sent) =>
    imagesIn(sent) > 1 ? refusal(400, { message: 'At most 1 image(s) may be provided in one prompt.' }) : fine;
  const messages = ['first', 'second', 'third'].map(showing);
  const { sent } = await completeWith(answer, { request: { messages } });
  expect(sent.map(imagesIn)).toEqual([3, 1]);
  expect(sent[1].body.messages.at(-1).content[0].text).toBe('third');
});

test('an image that is refused is left out from then on, and a later one is still shown', async () => {
  const message = 'At least one of the image dimensions exceed max allowed size: 8000 pixels';
  const messages = [showing('huge')];
  const first = await completeWith((sent) => (imagesIn(sent) ? refusal(400, { message }) : fine), {
    request: { messages },
  });
  expect(first.sent.at(-1)?.text).toContain('An image was left out');
  const next = await completeWith(() => fine, { request: { messages: [...messages, showing('small')] } });
  expect(next.sent.map(imagesIn)).toEqual([1]);
});

test('a temperature that is deprecated is not sent again', async () => {
  const message = '`temperature` is deprecated for this model.';
  const { sent } = await completeWith(({ body }) => (body.temperature ? refusal(400, { message }) : fine), {
    model: { name: 'behind-a-gateway', temperature: 0.2 },
  });
  expect(sent).toHaveLength(2);
});

test.each([
  [refusal(429, { details: [{ retryDelay: '37s' }] }), { kind: 'busy', retryAfterMs: 37_000 }],
  [refusal(429, { message: 'Please try again in 1.5s.' }), { kind: 'busy', retryAfterMs: 1500 }],
  [refusal(429, {}, { 'retry-after-ms': '250', 'retry-after': '1' }), { kind: 'busy', retryAfterMs: 250 }],
  [refusal(501, { type: 'not_supported_error' }), { kind: 'refused' }],
])('is waited out as long as the server says, if waiting can help: %#', (response, error) =>
  expect(completeWith(() => response)).rejects.toMatchObject(error),
);

test.each(['OTHER', 'UNEXPECTED_TOOL_CALL'])('text that Gemini ends with %s is no answer', (reason) =>
  expect(completeWith(() => fromGemini(reason), { model: gemini })).rejects.toMatchObject({ kind: 'busy' }),
);

test('an MCP tool’s schema is loosened to what every API takes', async () => {
  const schema = {
    type: 'object',
    properties: { from: { type: 'string' }, to: { $ref: '#/properties/from' }, all: { $ref: '#' } },
    oneOf: [{ properties: { tags: { type: 'array' } } }, { properties: { size: { enum: [1, 'large'] } } }],
  };
  const send = (parameters) =>
    completeWith(() => fromGemini('STOP'), { model: gemini, request: { tools: [{ ...READ, parameters }] } });
  await expect(send(schema)).rejects.toMatchObject({ kind: 'refused' });
  const parameters = portableSchema(schema);
  expect(Object.keys(parameters)).toEqual(['type', 'properties']);
  expect(parameters.properties).toMatchObject({
    to: { type: 'string' },
    tags: { items: {} },
    size: { description: 'One of [1,"large"].' },
  });
  expect((await send(parameters)).reply.text).toBe('I will');
});

test('whatever a server gives as a schema comes out as one with properties', () => {
  const keys = ['$ref', 'properties', 'oneOf', 'allOf', 'enum', 'type', 'items', '$defs', 'description', 'a'];
  return holds(jsonOf(keys, textOf(['#', '/properties', '/$defs', '/a', 'array'], 3)), (inner) => {
    expect(portableSchema({ ...Object(inner), $defs: { a: inner } }).properties).toBeTypeOf('object');
  });
});
