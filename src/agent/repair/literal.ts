// Reads JSON as models write it, Python and JavaScript literals included. Unlike a general JSON mender it never
// closes what was left open, and never drops a backslash: either would write a file that the model did not mean.
import { LIMITS } from '../limits.ts';
import type { Input } from '../log/records.ts';
import { parseShallow } from '../nesting.ts';

/** `cut-off`: the text ended inside the value. */
export type ReadFailure = 'cut-off' | 'malformed' | 'too-deep';
export type Reading<Value = unknown> = { value: Value; end: number } | { failure: ReadFailure };

const SPACE = /(?:\s+|\\n|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$))*/y;
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy;
const WORD = /[\p{L}\p{N}_$-]+/uy;
const QUOTE = /r?(?:"""(?!\s*[,}\]])|'''|["'`“])/y;
const AFTER_KEY = /\s*[:=]/y;
const AFTER_VALUE = /(?:\s|\\n)*(?:[,}\])]|$)|\s+(?:\/[/*]|["']?[\w-]+["']?\s*:)/y;
const WORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
  ['undefined', null],
]);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };

class Unreadable extends Error {}
class TooDeep extends Error {}

class Reader {
  readonly #text: string;
  at: number;

  constructor(text: string, at: number) {
    this.#text = text;
    this.at = at;
  }

  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.#text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  value(depth: number): unknown {
    this.take(SPACE);
    if (depth > LIMITS.nesting) throw new TooDeep();
    if (this.take(/\{/y)) return Object.fromEntries(this.#list('}', () => this.#entry(depth)));
    if (this.take(/\[/y)) return this.#list(']', () => this.value(depth + 1));
    if (this.take(/\(/y)) return this.#list(')', () => this.value(depth + 1));
    const quote = this.take(QUOTE);
    if (quote) return this.#string(quote, AFTER_VALUE);
    const number = this.take(NUMBER);
    if (number) return Number(number);
    const word = this.take(WORD)?.toLowerCase() ?? '';
    if (!WORDS.has(word)) throw new Unreadable();
    return WORDS.get(word);
  }

  /** What stands between a call's parentheses. An argument with no name gets its position for one. */
  callArguments(): Input {
    let position = 0;
    const argument = (): [string, unknown] => {
      const name = this.take(/[\p{L}_-][\p{L}\p{N}_-]*\s*[=:]/uy);
      return [name?.slice(0, -1).trim() ?? String(position++), this.value(1)];
    };
    return Object.fromEntries(this.#list(')', argument));
  }

  #list<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    for (this.take(SPACE); this.#text[this.at] !== closer; this.take(SPACE)) {
      items.push(item());
      this.take(SPACE);
      this.take(/,/y);
    }
    this.at++;
    return items;
  }

  #entry(depth: number): [string, unknown] {
    const quote = this.take(QUOTE);
    const key = quote ? this.#string(quote, AFTER_KEY) : this.take(WORD);
    this.take(SPACE);
    if (key === undefined || !this.take(AFTER_KEY)) throw new Unreadable();
    return [key, this.value(depth + 1)];
  }

  /** Unescaped quotes inside a string come in pairs, so it ends at an odd one that `follower` follows. */
  #string(opening: string, follower: RegExp): string {
    const raw = opening.startsWith('r');
    const closer = opening.replace('r', '').replace('“', '”');
    const plain = /[^\\"'`”]+/y;
    let text = '';
    let inner = 0;
    while (this.at < this.#text.length) {
      if (this.#text.startsWith(closer, this.at)) {
        this.at += closer.length;
        follower.lastIndex = this.at;
        if (closer.length > 1 || (inner++ % 2 === 0 && follower.test(this.#text))) return text;
        text += closer;
      } else if (this.#text[this.at] === '\\' && !raw) text += this.#escape();
      else text += this.take(plain) ?? this.#text[this.at++];
    }
    throw new Unreadable();
  }

  #escape(): string {
    const code = this.take(/\\u[\da-f]{4}/iy);
    if (code) return String.fromCharCode(Number.parseInt(code.slice(2), 16));
    const character = this.#text.charAt(this.at + 1);
    this.at += 2;
    return ESCAPES[character] ?? (/["'`\\/]/.test(character) ? character : `\\${character}`);
  }
}

function attempt<Value>(text: string, at: number, read: (reader: Reader) => Value): Reading<Value> {
  const reader = new Reader(text, at);
  try {
    return { value: read(reader), end: reader.at };
  } catch (error) {
    if (error instanceof TooDeep) return { failure: 'too-deep' };
    if (!(error instanceof Unreadable)) throw error;
    reader.take(/[-+./]?\s*/y);
    return { failure: reader.at >= text.length ? 'cut-off' : 'malformed' };
  }
}

/** Reads the one value that starts at `at`, and leaves what follows it. */
export const readLiteral = (text: string, at = 0): Reading => attempt(text, at, (reader) => reader.value(0));

/** Reads `a="x", b=2)`, from just after the opening parenthesis. */
export const readCallArguments = (text: string, at: number): Reading<Input> =>
  attempt(text, at, (reader) => reader.callArguments());

/** The value that is the whole text, or undefined. */
export function wholeLiteral(text: string): unknown {
  const reading = readLiteral(text);
  return 'value' in reading && !text.slice(reading.end).trim() ? reading.value : undefined;
}

/** The value of strict JSON, or undefined. */
export function parseJson(text: string): unknown {
  try {
    return parseShallow(text);
  } catch {
    return undefined;
  }
}
