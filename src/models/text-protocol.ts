// Tool calling for a server that has none: the tools go in the system prompt, and calls and results are text.
import type { Call, ToolSpec } from '../agent/log/records.ts';
import type { Message, ModelRequest, Reply } from '../agent/ports/model.ts';
import { findTextCalls } from '../agent/repair/text-calls.ts';
import { inTurns } from './history.ts';

/** Spaced as models write JSON, so that the server's cache of the reply still fits the next request. */
function callText({ name, input }: Pick<Call, 'name' | 'input'>): string {
  const json = JSON.stringify({ name, arguments: input }, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
  return `<tool_call>${json}</tool_call>`;
}

const resultText = (text: string): string => `<tool_response>\n${text}\n</tool_response>`;

/** Where a model begins to make up a result. No JSON string holds a raw line end, so no call is cut by these. */
export const MADE_UP_RESULTS = ['\n<tool_response>', '\n\n<tool_response>', '\nUser:'].map(
  (next) => `</tool_call>${next}`,
);

// Told only in words, a small model answers each result with the same call again.
// It also copies what it is shown, so the example changes nothing.
const EXAMPLE = ` For example:
User: How long is the lease in terms.txt?
You: ${callText({ name: 'Read', input: { file_path: 'terms.txt' } })}
User: ${resultText('lease: 6 months')}
You: The lease is 6 months.`;

function describe(tools: ToolSpec[]): string {
  const lines = tools.map(({ name, description, parameters: { $schema, additionalProperties, ...parameters } }) =>
    JSON.stringify({ name, description, parameters }),
  );
  const example = tools.some(({ name }) => name === 'Read') ? EXAMPLE : '';
  return `You have these tools:
<tools>
${lines.join('\n')}
</tools>

To use a tool, write ${callText({ name: '...', input: {} })} and stop. Once the results finish the task, answer in plain text.${example}`;
}

function render(message: Message): Message {
  switch (message.role) {
    case 'user':
      return message;
    case 'tool':
      return { role: 'user', text: resultText(message.text), images: message.images };
    case 'assistant':
      return { ...message, text: [message.text, ...message.calls.map(callText)].filter(Boolean).join('\n'), calls: [] };
  }
}

const rendered = new WeakMap<Message, Message>();

export function asTextRequest({ system, tools, messages }: ModelRequest): ModelRequest {
  const asText = messages.map((message) => {
    const known = rendered.get(message) ?? render(message);
    rendered.set(message, known);
    return known;
  });
  return { system: tools.length ? `${system}\n\n${describe(tools)}` : system, tools: [], messages: inTurns(asText) };
}

/** Calls written as the protocol asks are calls, not mistakes. Any other form is left in the text for repair. */
export function withProtocolCalls(reply: Reply, tools: ToolSpec[]): Reply {
  if (reply.calls.length || !tools.length) return reply;
  const { text, calls } = findTextCalls(reply.text, tools);
  if (!calls.length || !calls.every(({ standard }) => standard)) return reply;
  return { ...reply, text, calls: calls.map((call) => ({ name: call.name, arguments: JSON.stringify(call.input) })) };
}
