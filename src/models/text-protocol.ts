// Tool calling for a server that has none: the tools go in the system prompt, and calls and results are text.
import type { ToolSpec } from '../agent/log/records.ts';
import type { Message, ModelRequest, Reply } from '../agent/ports/model.ts';
import { findTextCalls } from '../agent/repair/text-calls.ts';
import { inTurns } from './history.ts';

function describe(tools: ToolSpec[]): string {
  const lines = tools.map(({ name, description, parameters: { $schema, additionalProperties, ...parameters } }) =>
    JSON.stringify({ name, description, parameters }),
  );
  return `You have these tools:
<tools>
${lines.join('\n')}
</tools>

To use a tool, write its call in this form, then stop and wait for the <tool_response>:
<tool_call>{"name": "tool name", "arguments": {"argument name": "value"}}</tool_call>
When the work is done, answer in plain text, with no call.`;
}

function render(message: Message): Message {
  switch (message.role) {
    case 'user':
      return message;
    case 'tool':
      return { role: 'user', text: `<tool_response>\n${message.text}\n</tool_response>`, images: message.images };
    case 'assistant': {
      const calls = message.calls.map(
        ({ name, input }) => `<tool_call>${JSON.stringify({ name, arguments: input })}</tool_call>`,
      );
      return { ...message, text: [message.text, ...calls].filter(Boolean).join('\n'), calls: [] };
    }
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
