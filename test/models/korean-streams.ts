// One reply, with signed reasoning, text and a call, as each API streams it.
import { chunk } from './wire.ts';

export const THOUGHT = '먼저 읽자';
export const TEXT = '보고서를 읽겠습니다 📄';
export const INPUT = { file_path: '보고서/1분기.md' };

const input = JSON.stringify(INPUT);

const block = (index: number, content_block: object, ...deltas: object[]) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];

const item = (output_index: number, fields: object, ...between: object[]) => [
  { type: 'response.output_item.added', output_index, item: fields },
  ...between,
  { type: 'response.output_item.done', output_index, item: { ...fields, status: 'completed' } },
];

const candidate = (part: object, rest: object = {}) => ({ candidates: [{ content: { parts: [part] }, ...rest }] });
const CACHED = { cache_control: { type: 'ephemeral' } };

/** `asks` is what the request that follows this reply must hold. */
export const RECORDED = [
  {
    model: { api: 'openai-chat', name: 'm' },
    path: 'chat/completions',
    keyHeader: 'authorization',
    asks: { stream_options: { include_usage: true } },
    events: [
      chunk({ reasoning: THOUGHT, reasoning_details: [{ type: 'reasoning.text', index: 0, text: THOUGHT }] }),
      chunk({ reasoning_details: [{ type: 'reasoning.text', index: 0, signature: 'SIGNED' }] }),
      chunk({ content: TEXT }),
      chunk({ tool_calls: [{ index: 0, id: 'c', function: { name: 'Read', arguments: input } }] }, 'tool_calls'),
      { choices: [], usage: { prompt_tokens: 30, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 20 } } },
      '[DONE]',
    ],
  },
  {
    model: { api: 'anthropic', name: 'claude-sonnet-4-6' },
    path: 'messages',
    keyHeader: 'x-api-key',
    asks: {
      thinking: { type: 'adaptive' },
      system: [CACHED],
      messages: [
        { content: [{ type: 'text' }, CACHED] },
        { content: [{ thinking: THOUGHT }, { type: 'redacted_thinking' }, { type: 'text' }, { type: 'tool_use' }] },
        { content: [CACHED] },
      ],
    },
    events: [
      { type: 'message_start', message: { usage: { input_tokens: 10, cache_read_input_tokens: 20 } } },
      ...block(
        0,
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: THOUGHT },
        { type: 'signature_delta', signature: 'SIGNED' },
      ),
      ...block(1, { type: 'redacted_thinking', data: 'hidden' }),
      ...block(2, { type: 'text', text: '' }, { type: 'text_delta', text: TEXT }),
      ...block(3, { type: 'tool_use', id: 'c', name: 'Read' }, { type: 'input_json_delta', partial_json: input }),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 7 } },
      { type: 'message_stop' },
    ],
  },
  {
    model: { api: 'openai-responses', name: 'gpt-5' },
    path: 'responses',
    keyHeader: 'authorization',
    asks: { store: false, include: ['reasoning.encrypted_content'], tools: [{ strict: false }] },
    events: [
      ...item(
        0,
        { type: 'reasoning', id: 'r', encrypted_content: 'SIGNED' },
        { type: 'response.reasoning_summary_text.delta', item_id: 'r', summary_index: 0, delta: THOUGHT },
      ),
      ...item(1, { type: 'message', id: 't' }, { type: 'response.output_text.delta', item_id: 't', delta: TEXT }),
      ...item(2, { type: 'function_call', id: 'f', call_id: 'c', name: 'Read', arguments: input }),
      {
        type: 'response.completed',
        response: { usage: { input_tokens: 30, output_tokens: 7, input_tokens_details: { cached_tokens: 20 } } },
      },
    ],
  },
  {
    model: { api: 'gemini', name: 'gemini-3-pro' },
    path: 'models/gemini-3-pro:streamGenerateContent?alt=sse',
    keyHeader: 'x-goog-api-key',
    asks: { generationConfig: { thinkingConfig: { includeThoughts: true } } },
    events: [
      candidate({ text: THOUGHT, thought: true }),
      candidate({ text: TEXT }),
      {
        ...candidate(
          { functionCall: { name: 'Read', args: INPUT }, thoughtSignature: 'SIGNED' },
          { finishReason: 'STOP' },
        ),
        usageMetadata: { promptTokenCount: 30, candidatesTokenCount: 7, cachedContentTokenCount: 20 },
      },
    ],
  },
] as const;
