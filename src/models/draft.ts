import { LIMITS } from '../agent/limits.ts';
import type { Delta, Reply } from '../agent/ports/model.ts';
import { GrowingText } from './repetition.ts';

const THINK_TAGS: Record<string, string> = {
  '<think>': '</think>',
  '<thinking>': '</thinking>',
  '<thought>': '</thought>',
  '[THINK]': '[/THINK]',
};

/** Thrown through the adapter to end a stream that repeats itself. */
export class EndlessRepeat extends Error {}

/** A reply as it streams in: it tells reasoning in tags from the answer, and passes each piece on. */
export class Draft {
  readonly #onDelta: (delta: Delta) => void;
  readonly #parts = { text: new GrowingText(), reasoning: new GrowingText(), call: new GrowingText() };
  #place: 'start' | 'thinking' | 'after-thinking' | 'answer' = 'start';
  #closingTag = '';
  /** Content that may yet turn out to be part of a tag. */
  #held = '';
  /** Code and file contents may rightly repeat for longer than prose. */
  #hasData = false;
  #lastCharacters = '';

  constructor(onDelta: (delta: Delta) => void) {
    this.#onDelta = onDelta;
  }

  /** Takes the message's content, which may open with reasoning in tags. */
  addContent(piece: string): void {
    this.#held += piece;
    if (this.#place === 'start') this.#readOpeningTag();
    if (this.#place === 'thinking') this.#readThinking();
    if (this.#place === 'after-thinking') {
      this.#held = this.#held.trimStart();
      if (this.#held) this.#place = 'answer';
    }
    if (this.#place === 'answer') this.#release('text', this.#held.length);
  }

  add(kind: Delta['kind'], text: string): void {
    if (!text) return;
    if (kind === 'text' && !this.#hasData) {
      const recent = this.#lastCharacters + text;
      this.#hasData = /```|<tool_call>/.test(recent);
      this.#lastCharacters = recent.slice(-10);
    }
    const isData = kind === 'call' || (kind === 'text' && this.#hasData);
    this.#onDelta({ kind, text });
    if (!this.#parts[kind].add(text, isData ? LIMITS.repeatedDataCharacters : LIMITS.repeatedProseCharacters))
      throw new EndlessRepeat();
  }

  finish(): Pick<Reply, 'text' | 'reasoning'> {
    const thinking = this.#place === 'thinking';
    const text = this.#parts.text.text + (thinking ? '' : this.#held);
    const reasoning = this.#parts.reasoning.text + (thinking ? this.#held : '');
    if (reasoning.trim()) return { text, reasoning };
    // Some chat templates write the opening tag themselves, so the reply holds only the closing one.
    const closing = /^<\/think>(\s*\n|$)/m.exec(text);
    const before = text.slice(0, closing?.index);
    if (!closing || /<think>|<tool_call>/.test(before) || before.split('```').length % 2 === 0) return { text };
    return { text: text.slice(closing.index + closing[0].length), reasoning: before.trim() || undefined };
  }

  #readOpeningTag(): void {
    const start = this.#held.trimStart();
    for (const [opening, closing] of Object.entries(THINK_TAGS)) {
      if (!start.startsWith(opening)) continue;
      this.#held = start.slice(opening.length);
      this.#closingTag = closing;
      this.#place = 'thinking';
      return;
    }
    if (!Object.keys(THINK_TAGS).some((opening) => opening.startsWith(start))) this.#place = 'answer';
  }

  #readThinking(): void {
    const end = this.#held.indexOf(this.#closingTag);
    if (end >= 0) {
      this.#release('reasoning', end);
      this.#held = this.#held.slice(this.#closingTag.length);
      this.#place = 'after-thinking';
      return;
    }
    const last = this.#held.lastIndexOf(this.#closingTag.charAt(0));
    const mayClose = last >= 0 && this.#closingTag.startsWith(this.#held.slice(last));
    this.#release('reasoning', mayClose ? last : this.#held.length);
  }

  #release(kind: 'text' | 'reasoning', length: number): void {
    const text = this.#held.slice(0, length);
    this.#held = this.#held.slice(length);
    this.add(kind, text);
  }
}
