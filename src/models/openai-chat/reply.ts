import type { Usage } from '../../agent/log/records.ts';
import type { RawCall, Reply } from '../../agent/ports/model.ts';
import { parseJson } from '../../agent/repair/literal.ts';
import type { Draft } from '../draft.ts';
import { abandonedReply, droppedStream, filteredReply, ServerError } from '../server-error.ts';
import { type CallPiece, Chunk, type Detail, type Piece } from './chunk.ts';

const REASONING_FIELDS = ['reasoning_content', 'reasoning', 'reasoning_text'] as const;

export interface ReplyData {
  maker: string;
  /** The field in which reasoning came, and so the one in which it goes back. */
  field?: (typeof REASONING_FIELDS)[number];
  details?: Detail[];
}

export interface CallData {
  maker: string;
  extra: unknown;
}

/** Puts one reply together from its chunks. */
export class ReplyReader {
  readonly #draft: Draft;
  readonly #data: ReplyData;
  readonly #calls: RawCall[] = [];
  readonly #callAt = new Map<number, RawCall>();
  readonly #callWithId = new Map<string, RawCall>();
  #usage: Usage | undefined;
  #finishReason: string | undefined;

  constructor(draft: Draft, maker: string) {
    this.#draft = draft;
    this.#data = { maker };
  }

  /** Whether the server has said why the reply ended. Usage may still follow. */
  get finished(): boolean {
    return this.#finishReason !== undefined;
  }

  /** Returns whether the chunk held a choice. */
  add(json: string): boolean {
    const chunk = Chunk.safeParse(parseJson(json)).data;
    if (!chunk) throw droppedStream();
    const choice = chunk.choices?.[0];
    if (chunk.error || chunk.object === 'error') throw new ServerError(json);
    if (choice?.error) throw new ServerError(JSON.stringify(choice.error));
    const usage = chunk.usage ?? chunk.x_groq?.usage;
    if (usage?.prompt_tokens) {
      const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens;
      this.#usage = { input: usage.prompt_tokens, output: usage.completion_tokens ?? 0, ...(cached && { cached }) };
    }
    const piece = choice?.delta ?? choice?.message;
    if (piece) this.#addPiece(piece);
    if (choice?.finish_reason) this.#finishReason = choice.finish_reason;
    return choice !== undefined;
  }

  finish(): Omit<Reply, 'text' | 'reasoning'> {
    const reason = this.#finishReason ?? '';
    if (/^(error|abort|network_error|insufficient_system_resource)$/.test(reason)) throw abandonedReply(reason);
    if (reason === 'content_filter') throw filteredReply();
    return {
      calls: this.#calls.filter((call) => call.name || call.arguments),
      cut: /length|max_tokens|context_window/i.test(reason) ? 'length' : undefined,
      usage: this.#usage,
      providerData: this.#data.field || this.#data.details ? this.#data : undefined,
    };
  }

  #addPiece(piece: Piece): void {
    const field = REASONING_FIELDS.find((name) => piece[name]);
    if (field) {
      this.#data.field = field;
      this.#draft.add('reasoning', piece[field] ?? '');
    }
    for (const detail of piece.reasoning_details ?? []) this.#addDetail(detail);
    const content = piece.content || piece.refusal || [];
    for (const part of typeof content === 'string' ? [{ text: content, thinking: [] }] : content) {
      for (const thought of part.thinking ?? []) this.#draft.add('reasoning', thought.text ?? '');
      this.#draft.addContent(part.text ?? '');
    }
    for (const call of piece.tool_calls ?? []) this.#addCall(call);
    if (piece.function_call && !piece.tool_calls?.length) this.#addCall({ function: piece.function_call });
  }

  #addDetail(detail: Detail): void {
    this.#data.details ??= [];
    const last = this.#data.details.at(-1);
    const key = detail.type === 'reasoning.summary' ? 'summary' : 'text';
    if (!last || last.type !== detail.type || last.index !== detail.index || 'data' in detail) {
      this.#data.details.push(detail);
      return;
    }
    const filled = Object.entries(detail).filter(([, value]) => value);
    Object.assign(last, Object.fromEntries(filled), { [key]: (last[key] ?? '') + (detail[key] ?? '') });
  }

  #addCall(piece: CallPiece): void {
    const name = piece.function?.name ?? '';
    const given = piece.function?.arguments ?? '';
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    let call = this.#continuedBy(piece, name);
    if (!call) {
      call = { name: '', arguments: '' };
      this.#calls.push(call);
    }
    if (piece.index !== undefined) this.#callAt.set(piece.index, call);
    if (piece.id && !call.id) {
      call.id = piece.id;
      this.#callWithId.set(piece.id, call);
    }
    if (name !== call.name) call.name += name;
    // Some servers open a call with `{}`, or close it by sending all of its arguments again.
    const replaces = text.startsWith('{') && (call.arguments === '{}' || (call.arguments === text && parseJson(text)));
    call.arguments = replaces ? text : call.arguments + text;
    if (piece.extra_content) call.providerData = { maker: this.#data.maker, extra: piece.extra_content };
    this.#draft.add('call', text);
  }

  /** Indexes may be absent or all 0, and ids absent, all alike, or new on each piece. */
  #continuedBy({ index, id, function: called }: CallPiece, name: string): RawCall | undefined {
    const sameId = id ? this.#callWithId.get(id) : undefined;
    const open = index === undefined ? (sameId ?? this.#calls.at(-1)) : this.#callAt.get(index);
    if (!name) return open ?? sameId ?? (id ? undefined : this.#calls.at(-1));
    if (!open?.name) return open;
    if (id && open.id && id !== open.id) return undefined;
    if (parseJson(open.arguments) === undefined) return open;
    const addsNothing = !called?.arguments || called.arguments === open.arguments || open.arguments === '{}';
    return open === sameId && name === open.name && addsNothing ? open : undefined;
  }
}
