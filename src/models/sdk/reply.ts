import {
  APICallError,
  JSONParseError,
  type LanguageModelV3GenerateResult,
  type LanguageModelV3StreamPart,
  type SharedV3ProviderMetadata,
  TypeValidationError,
} from '@ai-sdk/provider';
import type { ModelError, RawCall, Reply } from '../../agent/ports/model.ts';
import type { Draft } from '../draft.ts';
import { abandonedReply, droppedStream, filteredReply, notAnApi, ServerError } from '../server-error.ts';

/** One part of a reply, in the order in which it came. `signed` is what the provider wants back on it. */
export interface Block {
  type: 'reasoning' | 'text' | 'call';
  /** Only reasoning keeps its words here, exactly as they were signed. The others are in the message. */
  text?: string;
  length: number;
  signed?: SharedV3ProviderMetadata;
}

export interface ReplyData {
  maker: string;
  blocks: Block[];
}

export interface CallData {
  maker: string;
  signed: SharedV3ProviderMetadata;
}

/** Gemini's reasons that the SDK passes on as `other`. The text before one of them is not a whole answer. */
const GAVE_UP = /^(OTHER|LANGUAGE|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS)$/;

/** An error inside a reply that began well. */
export function streamError(error: unknown): ModelError {
  if (JSONParseError.isInstance(error)) return droppedStream();
  if (APICallError.isInstance(error)) {
    if (TypeValidationError.isInstance(error.cause)) return notAnApi();
    return error.cause ? streamError(error.cause) : new ServerError(error.responseBody ?? error.message);
  }
  return new ServerError(error instanceof Error ? error.message : JSON.stringify(error));
}

function merged(known: Block['signed'], further: SharedV3ProviderMetadata): SharedV3ProviderMetadata {
  const filled = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
  const entries = Object.entries(further).map(([name, fields]) => [name, { ...known?.[name], ...filled(fields) }]);
  return { ...known, ...Object.fromEntries(entries) };
}

/** Puts one reply together from the SDK's parts. */
export class PartReader {
  readonly #draft: Draft;
  readonly #maker: string;
  readonly #blocks: Block[] = [];
  readonly #open = new Map<string, Block>();
  readonly #calls = new Map<string, RawCall>();
  #end: Pick<LanguageModelV3GenerateResult, 'finishReason' | 'usage'> | undefined;

  constructor(draft: Draft, maker: string) {
    this.#draft = draft;
    this.#maker = maker;
  }

  add(part: LanguageModelV3StreamPart): void {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
      case 'text-delta':
      case 'reasoning-delta':
      case 'text-end':
      case 'reasoning-end': {
        const type = part.type.startsWith('text') ? 'text' : 'reasoning';
        this.#write(type, part.id, 'delta' in part ? part.delta : '', part.providerMetadata);
        if (part.type.endsWith('-end')) this.#open.delete(`${type} ${part.id}`);
        break;
      }
      case 'tool-input-start':
        if (!part.providerExecuted) this.#call(part.id, part.toolName);
        break;
      case 'tool-input-delta': {
        const call = this.#calls.get(part.id);
        if (call) call.arguments += part.delta;
        this.#draft.add('call', part.delta);
        break;
      }
      case 'tool-call': {
        if (part.providerExecuted) break;
        const call = this.#call(part.toolCallId, part.toolName);
        call.arguments = part.input;
        if (part.providerMetadata) call.providerData = { maker: this.#maker, signed: part.providerMetadata };
        break;
      }
      case 'finish':
        this.#end = part;
        break;
      case 'error':
        throw streamError(part.error);
    }
  }

  addWhole(result: LanguageModelV3GenerateResult): void {
    for (const [index, part] of result.content.entries()) {
      if (part.type === 'text' || part.type === 'reasoning')
        this.#write(part.type, String(index), part.text, part.providerMetadata);
      else this.add(part);
    }
    this.#end = result;
  }

  finish(): Omit<Reply, 'text' | 'reasoning'> {
    const { unified = 'other', raw } = this.#end?.finishReason ?? {};
    if (!this.#end || (unified === 'other' && !raw)) throw droppedStream();
    if (unified === 'error' || GAVE_UP.test(raw ?? '')) throw abandonedReply(raw ?? unified);
    if (unified === 'content-filter') throw filteredReply();
    const { inputTokens, outputTokens } = this.#end.usage;
    const cached = inputTokens.cacheRead;
    const needsReplay = this.#blocks.some(({ signed }) => signed);
    return {
      calls: [...this.#calls.values()],
      cut: unified === 'length' || raw === 'MAX_TOKENS' ? 'length' : undefined,
      usage: inputTokens.total
        ? { input: inputTokens.total, output: outputTokens.total ?? 0, ...(cached && { cached }) }
        : undefined,
      providerData: needsReplay ? { maker: this.#maker, blocks: this.#blocks } : undefined,
    };
  }

  #write(type: 'text' | 'reasoning', id: string, piece: string, signed: Block['signed']): void {
    let block = this.#open.get(`${type} ${id}`);
    const opensAnother = type === 'reasoning' && piece && !block?.text && this.#blocks.some(({ text }) => text);
    if (opensAnother) this.#draft.add(type, '\n\n');
    if (!block) {
      block = { type, length: 0 };
      this.#blocks.push(block);
      this.#open.set(`${type} ${id}`, block);
    }
    block.length += piece.length;
    if (signed) block.signed = merged(block.signed, signed);
    if (type === 'text') this.#draft.addContent(piece);
    else {
      block.text = (block.text ?? '') + piece;
      this.#draft.add(type, piece);
    }
  }

  #call(id: string, name: string): RawCall {
    const call = this.#calls.get(id) ?? { id, name, arguments: '' };
    if (!this.#calls.has(id)) this.#blocks.push({ type: 'call', length: 0 });
    this.#calls.set(id, call);
    return call;
  }
}
