import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { damaged } from '../refusal.ts';
import { oversized } from './inflate.ts';
import { type Element, parseXml, type Splice, spliced } from './xml.ts';
import { pack, readZip, unpack, writeZip, type ZipEntry } from './zip.ts';

const keyOf = (name: string): string => name.toLowerCase();

function encodingOf(head: Bytes): string {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  return head[0] === 0xfe && head[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** The parts of a zipped document. A part that is not put is saved as the very bytes that were read. */
export class Archive {
  readonly #parts = new Map<string, ZipEntry | { name: string; text: string }>();
  readonly #lastNumbers = new Map<string, number>();

  /** `kind` completes "it is not …", as in `a Word document`. */
  static open(bytes: Bytes, kind: string): Archive {
    const archive = new Archive();
    for (const entry of readZip(bytes, kind)) archive.#parts.set(keyOf(entry.name), entry);
    return archive;
  }

  get names(): string[] {
    return [...this.#parts.values()].map(({ name }) => name).filter((name) => !name.endsWith('/'));
  }

  /** Differs between archives whose contents differ. */
  get fingerprint(): string {
    const sum = [...this.#parts.values()].reduce((total, part) => total + ('crc' in part ? part.crc : 0), 0);
    return sum.toString(36);
  }

  has(name: string): boolean {
    return this.#parts.has(keyOf(name));
  }

  /** The part's text, piece by piece. */
  async *stream(name: string): AsyncGenerator<string> {
    const part = this.#parts.get(keyOf(name));
    if (!part) throw damaged(`${name} is missing`);
    if ('text' in part) return yield part.text;
    let decoder: TextDecoder | undefined;
    for await (const chunk of unpack(part)) {
      decoder ??= new TextDecoder(encodingOf(chunk));
      yield decoder.decode(chunk, { stream: true });
    }
  }

  async text(name: string): Promise<string> {
    const part = this.#parts.get(keyOf(name));
    if (part && 'size' in part && part.size > LIMITS.documentPartBytes) throw oversized(LIMITS.documentPartBytes);
    let text = '';
    for await (const piece of this.stream(name)) text += piece;
    return text;
  }

  async xml(name: string): Promise<Element> {
    return parseXml(await this.text(name), name);
  }

  async optionalXml(name: string | undefined): Promise<Element | undefined> {
    return name && this.has(name) ? this.xml(name) : undefined;
  }

  /** Text is saved as UTF-8. Bytes are media, packed already, and are stored as they are. */
  put(name: string, content: string | Bytes): void {
    const spelled = this.#parts.get(keyOf(name))?.name ?? name;
    this.#parts.set(
      keyOf(name),
      typeof content === 'string'
        ? { name: spelled, text: content.replace(/^(<\?xml[^>]*encoding=["'])utf-16/i, '$1UTF-8') }
        : pack(spelled, content, { stored: true }),
    );
  }

  splice(name: string, root: Element, splices: Splice[]): void {
    if (splices.length > 0) this.put(name, spliced(root.source, splices));
  }

  remove(name: string): void {
    this.#parts.delete(keyOf(name));
  }

  /** A name, counting from 1, that no part has yet. */
  freeName(numbered: (number: number) => string): string {
    let number = this.#lastNumbers.get(numbered(0)) ?? 1;
    while (this.has(numbered(number))) number++;
    this.#lastNumbers.set(numbered(0), number);
    return numbered(number);
  }

  save(): Bytes {
    const encoder = new TextEncoder();
    return writeZip(
      [...this.#parts.values()].map((part) => ('text' in part ? pack(part.name, encoder.encode(part.text)) : part)),
    );
  }
}
