import type { LanguageModelV3Message, LanguageModelV3Prompt, LanguageModelV3ToolResultOutput } from '@ai-sdk/provider';
import type { Image } from '../../agent/log/records.ts';
import type { Message } from '../../agent/ports/model.ts';
import { type Exchange, ownData } from '../adapter.ts';
import type { Quirk } from '../dialect.ts';
import { base64Of, NO_IMAGES, remembering, type Writer, wireId, wireName } from '../history.ts';
import type { Block, CallData, ReplyData } from './reply.ts';

type Parts = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'];

const textPart = (text: string) => ({ type: 'text' as const, text: text.toWellFormed() });

/** A model's own reply goes back block by block, as it was signed. Another model's has only its text and calls. */
function assistantParts(message: Extract<Message, { role: 'assistant' }>, { model, quirks }: Writer): Parts {
  const replays = !quirks.includes('no-reasoning');
  const blocks: Block[] = (replays && ownData<ReplyData>(model, message.providerData)?.blocks) || [];
  const calls: Parts = message.calls.map((call) => ({
    type: 'tool-call',
    toolCallId: wireId(call.id),
    toolName: wireName(call.name),
    input: call.input,
    providerOptions: replays ? ownData<CallData>(model, call.providerData)?.signed : undefined,
  }));
  let text = message.text;
  const parts = blocks.flatMap(({ type, length, text: thought = '', signed }): Parts => {
    if (type === 'reasoning') return signed ? [{ type, text: thought, providerOptions: signed }] : [];
    if (type === 'call') return calls.splice(0, 1);
    const own = text.slice(0, length);
    text = text.slice(length);
    return own.trim() ? [{ ...textPart(own), providerOptions: signed }] : [];
  });
  return [...parts, ...(text.trim() ? [textPart(text)] : []), ...calls];
}

async function contentOf<Type extends string>(
  { text, images = [] }: { text: string; images?: Image[] },
  type: Type,
  { blobs, quirks }: Writer,
) {
  if (images.length && quirks.includes('no-images')) return [textPart(`${text}\n${NO_IMAGES}`)];
  const shown = images.map(async (image) => ({ type, mediaType: image.mediaType, data: await base64Of(image, blobs) }));
  return [...(text.trim() ? [textPart(text)] : []), ...(await Promise.all(shown))];
}

async function outputOf(
  message: Extract<Message, { role: 'tool' }>,
  writer: Writer,
): Promise<LanguageModelV3ToolResultOutput> {
  if (message.images?.length) return { type: 'content', value: await contentOf(message, 'image-data', writer) };
  return { type: message.failed ? 'error-text' : 'text', value: message.text.toWellFormed() };
}

const convertAll = remembering(async (message, writer): Promise<LanguageModelV3Message> => {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: await contentOf(message, 'file', writer) };
    case 'assistant':
      return { role: 'assistant', content: assistantParts(message, writer) };
    case 'tool': {
      const output = await outputOf(message, writer);
      const result = { toolCallId: wireId(message.call), toolName: wireName(message.name), output };
      return { role: 'tool', content: [{ type: 'tool-result', ...result }] };
    }
  }
});

export async function promptOf({ model, request, blobs }: Exchange, quirks: Quirk[]): Promise<LanguageModelV3Prompt> {
  const prompt: LanguageModelV3Prompt = request.system ? [{ role: 'system', content: request.system }] : [];
  for (const message of await convertAll(request.messages, { model, blobs, quirks })) {
    const last = prompt.at(-1);
    // Gemini wants the results of one reply's calls in one turn.
    if (message.role === 'tool' && last?.role === 'tool')
      prompt[prompt.length - 1] = { role: 'tool', content: [...last.content, ...message.content] };
    else prompt.push(message);
  }
  return prompt;
}
