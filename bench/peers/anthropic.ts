import type { Speak } from '../../test/driver/model.ts';

/** A scripted reply as a stream of Anthropic's Messages API. */
export const speakAnthropic: Speak = (response, { text, calls = [] }, turn) => {
  const blocks = [
    ...(text ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text } }] : []),
    ...calls.map(({ name, input }, position) => ({
      start: { type: 'tool_use', id: `toolu_${turn}_${position}`, name, input: {} },
      delta: { type: 'input_json_delta', partial_json: typeof input === 'string' ? input : JSON.stringify(input) },
    })),
  ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${turn}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  const events = [
    { type: 'message_start', message },
    ...blocks.flatMap(({ start, delta }, index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: calls.length ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
};
