// A real GGUF file of a few hundred kilobytes, with random weights. It knows three things: to answer a request with
// `<tool_call>`, to answer a tool's result with "K", and otherwise to stop. The rest of a call is up to the grammar.
import { createHash } from 'node:crypto';

const WIDTH = 64;
const ALIGNMENT = 32;
const SPECIAL = ['<unk>', '<s>', '</s>', '<asked>', '<answered>', '<tool_call>'];
const TOKENS = [
  ...SPECIAL,
  ...Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`),
  '▁',
];
const TEMPLATE = `{% for message in messages %}{{ message.role }}: {{ message.content }}</s>{% endfor %}
{%- if add_generation_prompt %}{{ '<answered>' if '<tool_response>' in messages[-1].content else '<asked>' }}{% endif %}`;

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

/** GGUF's number for each type, and its encoding. */
const TYPES = { u32: [4, u32], i32: [5, u32], f32: [6, f32], text: [8, text] } as const;
const ARRAY = 9;

function field(key: string, type: keyof typeof TYPES, value: unknown) {
  const [number, encode] = TYPES[type];
  const body = Array.isArray(value)
    ? [u32(ARRAY), u32(number), u64(value.length), ...value.map((item) => encode(item as never))]
    : [u32(number), encode(value as never)];
  return Buffer.concat([text(key), ...body]);
}

const characterOf = (token: number) => String.fromCharCode(token - SPECIAL.length);

/** How much the model likes a token, whatever came before. */
function liking(token: number) {
  if (TOKENS[token] === '</s>') return 3;
  if (token < SPECIAL.length) return -3;
  if (/["}\]]/.test(characterOf(token))) return 0.2;
  return /[a-zA-Z]/.test(characterOf(token)) ? 0 : -1;
}

function tensorsOf() {
  let state = 1;
  const noise = () => {
    state = (state * 48271) % 2147483647;
    return (state / 2147483647 - 0.5) / 50;
  };
  const matrix = (rows: number, lead: (row: number) => number[] = () => []) => ({
    shape: [WIDTH, rows],
    values: Float32Array.from({ length: WIDTH * rows }, (_, at) => lead(Math.floor(at / WIDTH))[at % WIDTH] ?? noise()),
  });
  const ones = { shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) };
  const is = (token: number, name: string) => Number(TOKENS[token] === name);
  const block = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return Object.entries({
    token_embd: matrix(TOKENS.length, (token) => [1, is(token, '<asked>'), is(token, '<answered>')]),
    output: matrix(TOKENS.length, (token) => [liking(token), 12 * is(token, '<tool_call>'), 12 * is(token, '<0x4B>')]),
    output_norm: ones,
    'blk.0.attn_norm': ones,
    'blk.0.ffn_norm': ones,
    ...Object.fromEntries(block.map((name) => [`blk.0.${name}`, matrix(WIDTH)])),
  });
}

export function tinyModel(templateHead = ''): { bytes: Buffer; sha256: string } {
  const sizes = { context_length: 16384, embedding_length: WIDTH, feed_forward_length: WIDTH, block_count: 1 };
  const fields = [
    field('general.architecture', 'text', 'llama'),
    ...Object.entries(sizes).map(([key, size]) => field(`llama.${key}`, 'u32', size)),
    field('llama.attention.head_count', 'u32', 1),
    field('llama.attention.layer_norm_rms_epsilon', 'f32', 1e-5),
    field('tokenizer.ggml.model', 'text', 'llama'),
    field('tokenizer.ggml.tokens', 'text', TOKENS),
    // Unknown, two controls, three that the user defined, then bytes, and one ordinary token.
    field('tokenizer.ggml.token_type', 'i32', [2, 3, 3, 4, 4, 4, ...Array(256).fill(6), 1]),
    field('tokenizer.chat_template', 'text', templateHead + TEMPLATE),
  ];
  const tensors = tensorsOf();
  let offset = 0;
  const infos = tensors.flatMap(([name, { shape, values }]) => {
    const info = [text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += values.byteLength;
    return info;
  });
  const head = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(fields.length),
    ...fields,
    ...infos,
  ]);
  const padding = Buffer.alloc(-head.length & (ALIGNMENT - 1));
  const bytes = Buffer.concat([head, padding, ...tensors.map(([, { values }]) => Buffer.from(values.buffer))]);
  return { bytes, sha256: createHash('sha256').update(bytes).digest('hex') };
}
