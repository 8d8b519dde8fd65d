// What a recording says, read in the plainest way and with none of the adapters' code.
import type { ModelSettings } from '../../src/agent/settings/schema.ts';

export interface Expected {
  text: string;
  /** Each call's name and arguments. */
  calls: unknown[][];
  /** The recording is of an error, a refusal or broken JSON, which the adapter must report. */
  failed: boolean;
}

type Events = ReturnType<typeof JSON.parse>[];

/** Arguments that are not JSON stay text. */
export function parsed(input: unknown): unknown {
  try {
    return typeof input === 'string' ? JSON.parse(input || '{}') : (input ?? {});
  } catch {
    return input;
  }
}

function openAiChat(events: Events) {
  const pieces = events.map(({ choices }) => choices?.[0]?.delta ?? choices?.[0]?.message ?? {});
  const calls: { name: string; input: string }[] = [];
  for (const { function: called } of pieces.flatMap((piece) => piece.tool_calls ?? [])) {
    if (called.name) calls.push({ name: called.name, input: '' });
    calls[calls.length - 1].input += called.arguments ?? '';
  }
  const parts = pieces.flatMap(({ content }) => content ?? []);
  return { texts: parts.map((part) => (typeof part === 'string' ? part : part.text)), calls };
}

function anthropic(events: Events) {
  const blocks = events.flatMap((event) => event.content ?? event.message?.content ?? []);
  for (const { content_block, delta } of events) {
    if (content_block) blocks.push({ ...content_block });
    if (delta?.text) blocks.at(-1).text += delta.text;
    if (delta?.partial_json) blocks.at(-1).json = (blocks.at(-1).json ?? '') + delta.partial_json;
  }
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  return {
    texts: blocks.map(({ text }) => text),
    calls: calls.map(({ name, json, input }) => ({ name, input: json ?? input })),
  };
}

function openAiResponses(events: Events) {
  const items = events.flatMap(
    (event) => event.output ?? (event.type === 'response.output_item.done' ? event.item : []),
  );
  const whole = events.flatMap((event) => event.output ?? []).filter(({ type }) => type === 'message');
  const deltas = events.filter(({ type }) => type === 'response.output_text.delta').map(({ delta }) => delta);
  return {
    texts: [...deltas, ...whole.flatMap(({ content }) => content.map(({ text }) => text))],
    calls: items.filter(({ type }) => type === 'function_call').map(({ name, arguments: input }) => ({ name, input })),
  };
}

function gemini(events: Events) {
  const parts = events.flatMap(({ candidates }) => candidates?.[0]?.content?.parts ?? []);
  const calls = parts.map(({ functionCall }) => functionCall).filter((call) => call?.name);
  return {
    texts: parts.filter(({ thought }) => !thought).map(({ text }) => text),
    calls: calls.map(({ name, args }) => ({ name, input: args })),
  };
}

const READERS = { 'openai-chat': openAiChat, anthropic, 'openai-responses': openAiResponses, gemini };

export function expectedOf(api: ModelSettings['api'], body: string): Expected {
  const lines = body.trimStart().startsWith('{') ? [body] : (body.match(/(?<=^data: ?)\{.*/gm) ?? []);
  const events: Events = lines.map(parsed);
  const isBroken = (event) => typeof event === 'string';
  const { texts, calls } = READERS[api](events);
  return {
    text: texts.join('').trim(),
    calls: calls.map(({ name, input }) => [name, parsed(input)]),
    failed: events.some(
      (event) => isBroken(event) || event.error || event.type === 'error' || event.delta?.stop_reason === 'refusal',
    ),
  };
}
