import { z } from 'zod';

/** Servers fill unused fields with nulls and with values of other types; neither may lose the chunk. */
const lenient = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const text = lenient(z.string());
const count = lenient(z.number());

const Called = z.object({ name: text, arguments: z.unknown().optional() });

const CallPiece = z.object({
  index: count,
  id: text,
  function: lenient(Called),
  extra_content: z.unknown().optional(),
});
export type CallPiece = z.infer<typeof CallPiece>;

const TextPart = z.object({ text });

/** One of OpenRouter's blocks of reasoning, which must go back with every field that it came with. */
const Detail = z.looseObject({ type: text, index: count, text, summary: text });
export type Detail = z.infer<typeof Detail>;

const Piece = z.object({
  content: lenient(z.union([z.string(), z.array(TextPart.extend({ thinking: lenient(z.array(TextPart)) }))])),
  refusal: text,
  reasoning_content: text,
  reasoning: text,
  reasoning_text: text,
  reasoning_details: lenient(z.array(Detail)),
  tool_calls: lenient(z.array(CallPiece)),
  function_call: lenient(Called),
});
export type Piece = z.infer<typeof Piece>;

const ChunkUsage = z.object({
  prompt_tokens: z.number(),
  completion_tokens: count,
  prompt_tokens_details: lenient(z.object({ cached_tokens: count })),
  prompt_cache_hit_tokens: count,
});

/** One event of a stream, or a whole reply. */
export const Chunk = z.object({
  object: text,
  error: z.unknown().optional(),
  choices: lenient(
    z.array(
      z.object({ delta: lenient(Piece), message: lenient(Piece), finish_reason: text, error: z.unknown().optional() }),
    ),
  ),
  usage: lenient(ChunkUsage),
  x_groq: lenient(z.object({ usage: lenient(ChunkUsage) })),
});
