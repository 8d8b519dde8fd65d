import ignore from 'ignore';
import { fromLatin1, toLatin1 } from '../../agent/bytes.ts';
import { ancestorsOf, childOf } from '../../agent/paths.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { decodeText } from '../byte-text.ts';
import type { Index } from './index-file.ts';
import { PLAIN, type Repository, type Version } from './repository.ts';

interface Attributes {
  text?: string;
  eol?: string;
  filter?: string;
}

/** How many files that hold a line end are looked at, to learn how the folder was checked out. */
const SAMPLES = 15;
const SAMPLE_BYTES = 100_000;
const [CR, LF] = [13, 10];

export const isBinary = (bytes: Bytes): boolean => bytes.subarray(0, 8000).includes(0);

const hasCrlf = (bytes: Bytes): boolean => bytes.includes(CR) && toLatin1(bytes).includes('\r\n');

const grewByLineEnds = (content: Bytes, size: number): boolean =>
  size > content.length && size === content.length + content.filter((byte) => byte === LF).length;

function attributesIn(words: string[]): Attributes {
  const pairs = words.map((word) => {
    const [, sign, name = '', value = 'set'] =
      /^([-!]?)([^=]*)(?:=(.*))?$/.exec(word === 'binary' ? '-text' : word) ?? [];
    return [name === 'working-tree-encoding' ? 'filter' : name, sign === '!' ? undefined : sign ? 'unset' : value];
  });
  return Object.fromEntries(pairs);
}

/** git's conversion of line ends between the folder and the repository, by `.gitattributes` and `core.autocrlf`. */
export class LineEnds {
  readonly #repository: Repository;
  readonly #index: Index;
  readonly #rules = new Map<string, Promise<{ matcher: ignore.Ignore; attributes: Attributes }[]>>();
  #autocrlf: Promise<string> | undefined;
  #incoming = new Map<string, Version | undefined>();

  constructor(repository: Repository, index: Index) {
    this.#repository = repository;
    this.#index = index;
  }

  /** The rules that hold once these files, a `.gitattributes` perhaps among them, are checked out. */
  after(incoming: Map<string, Version | undefined>): LineEnds {
    const later = new LineEnds(this.#repository, this.#index);
    later.#incoming = incoming;
    later.#autocrlf = this.#setting();
    return later;
  }

  /** Whether git passes the file through a program, such as LFS, that cannot run here. */
  async isFiltered(path: string): Promise<boolean> {
    return ((await this.#attributes(path)).filter ?? 'unset') !== 'unset';
  }

  async toRepository(path: string, bytes: Bytes): Promise<Bytes> {
    if (!hasCrlf(bytes)) return bytes;
    const tracked = this.#index.get(path);
    const content = tracked && (await this.#repository.blob(tracked.oid));
    const conversion = await this.#conversion(path, bytes, content && grewByLineEnds(content, tracked.size));
    // What was committed with CRLF stays so, unless it is declared to be text.
    if (!conversion || (conversion === 'guessed' && content && hasCrlf(content))) return bytes;
    return bytes.filter((byte, at) => byte !== CR || bytes[at + 1] !== LF);
  }

  async toFolder(path: string, bytes: Bytes): Promise<Bytes> {
    const conversion = await this.#conversion(path, bytes);
    if (!conversion || (conversion === 'guessed' && bytes.includes(CR))) return bytes;
    const { eol } = await this.#attributes(path);
    if (eol ? eol !== 'crlf' : (await this.#setting()) !== 'true') return bytes;
    return fromLatin1(toLatin1(bytes).replace(/\r?\n/g, '\r\n'));
  }

  async #conversion(path: string, bytes: Bytes, wasConverted = false): Promise<'declared' | 'guessed' | undefined> {
    const { text, eol } = await this.#attributes(path);
    if (text === 'unset') return undefined;
    if (text === 'set' || (eol && text !== 'auto')) return 'declared';
    if (isBinary(bytes) || (bytes.includes(CR) && /\r(?!\n)/.test(toLatin1(bytes)))) return undefined;
    return text === 'auto' || wasConverted || (await this.#setting()) !== 'false' ? 'guessed' : undefined;
  }

  #setting(): Promise<string> {
    this.#autocrlf ??= this.#repository.setting('core.autocrlf').then((value) => value ?? this.#inferred());
    return this.#autocrlf;
  }

  /**
   * On Windows the setting lives in a file that a browser cannot see. But the index has each file's size in the
   * folder, which is a byte a line more than its content where git converts.
   */
  async #inferred(): Promise<string> {
    const votes: boolean[] = [];
    for (const [path, { oid, mode, size, conflict }] of this.#index) {
      if (votes.length === SAMPLES) break;
      const { text, eol } = await this.#attributes(path);
      if (mode !== PLAIN || conflict || size === 0 || size > SAMPLE_BYTES || eol || text === 'unset') continue;
      const content = await this.#repository.blob(oid);
      if (content.includes(LF) && !content.includes(CR) && !isBinary(content))
        votes.push(grewByLineEnds(content, size));
    }
    return votes.filter(Boolean).length * 2 > votes.length ? 'true' : 'false';
  }

  async #attributes(path: string): Promise<Attributes> {
    const found: Attributes = {};
    for (const directory of ['', ...ancestorsOf(path)]) {
      const rules = this.#rules.get(directory) ?? this.#readRules(directory);
      this.#rules.set(directory, rules);
      const below = directory ? path.slice(directory.length + 1) : path;
      for (const { matcher, attributes } of await rules) if (matcher.ignores(below)) Object.assign(found, attributes);
    }
    return found;
  }

  async #readRules(directory: string) {
    const path = childOf(directory, '.gitattributes');
    const version = this.#incoming.get(path);
    const text = this.#incoming.has(path)
      ? version && decodeText(await this.#repository.blob(version.oid))
      : await this.#repository.text(path);
    return (text ?? '').split('\n').flatMap((line) => {
      const [pattern, ...words] = line.trim().split(/\s+/);
      if (!pattern || pattern.startsWith('#')) return [];
      return [{ matcher: ignore({ ignorecase: false }).add(pattern), attributes: attributesIn(words) }];
    });
  }
}
