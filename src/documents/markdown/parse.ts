import { Lexer, type MarkedToken, type Token, Tokenizer } from 'marked';
import { parse } from 'yaml';
import { z } from 'zod';
import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { ReadFile } from '../format.ts';
import { tooDeep } from '../refusal.ts';
import { type ChartRequest, parseChart } from './chart.ts';
import { type Image, openImage } from './image.ts';
import { parseInline } from './inline.ts';
import { plainText, type Span } from './print.ts';
import { type Table, tableAt } from './table.ts';

export type TextBlock =
  | { type: 'heading'; level: number; spans: Span[] }
  /** A `unit` is a line such as `(단위: 천 원)`, which reports set small and to the right above a table. */
  | { type: 'paragraph' | 'quote' | 'code' | 'unit'; spans: Span[] }
  /** `number` is undefined for a bullet. Items of one list share `list`. */
  | { type: 'item'; depth: number; number: number | undefined; list: object; spans: Span[] };

export type Block =
  | TextBlock
  | { type: 'table'; table: Table }
  | { type: 'image'; image: Image }
  | { type: 'chart'; chart: ChartRequest }
  | { type: 'rule' | 'page-break' | 'contents' };

const text = z.preprocess((value) => value ?? undefined, z.coerce.string().optional()).optional();

const FrontMatter = z.strictObject({
  title: text,
  subtitle: text,
  author: text,
  date: text,
  header: text,
  footer: text,
  template: text,
  orientation: z.enum(['portrait', 'landscape']).optional(),
});
export type FrontMatter = z.infer<typeof FrontMatter>;

interface Outline {
  about: FrontMatter;
  blocks: Block[];
}

/** The lines under a title. */
export const bylines = ({ subtitle, author, date }: FrontMatter): string[] =>
  [subtitle, [author, date].filter(Boolean).join(' · ')].flatMap((line) => line || []);

class BlockTokenizer extends Tokenizer {
  /** `[1]: words` and indented lines are text in a document, not a link's definition or code. */
  override def = () => undefined;
  override code = () => undefined;
  override html = () => undefined;
  /** A line over `---` is a line and a rule. */
  override lheading = () => undefined;

  override table(source: string) {
    const table = tableAt(source);
    return table && { type: 'table' as const, raw: table.raw, align: [], header: [], rows: [], table };
  }
}

const IMAGE = /!\[([^\]\n]*)\]\(<?([^)>\n]+?)>?(?: "[^"\n]*")?\)/;
const OWN_LINE = /^ *(\[\[?toc\]\]?|<!-- *page ?break *-->|\\newpage) *$/im;
const UNIT_LINE = /^[([] ?(단위|units?) ?:.*[)\]]$/i;
const EMBEDDED = new RegExp(`${IMAGE.source}|${OWN_LINE.source}`, 'gim');

/** Each mark of a quotation or a list, and each step of indent, is a level of the lexer's recursion. */
const TOO_DEEP = new RegExp(
  String.raw`^(?: ?(?:>|[-*+] |\d+[.)] )|  (?= |[->*+\d])|\t){${LIMITS.documentNesting}}`,
  'm',
);

class BlockReader {
  readonly blocks: Block[] = [];
  readonly #readFile: ReadFile;

  constructor(readFile: ReadFile) {
    this.#readFile = readFile;
  }

  /** Lines keep their breaks, as people who write reports mean them. Images and marks split the paragraph. */
  async #addText(source: string, make: (spans: Span[]) => TextBlock): Promise<void> {
    const add = (words: string) => {
      const kept = words.replace(/<!--.*?-->/gs, '').replace(/( +|\\)\n/g, '\n');
      // Korean documents indent their items with ideographic spaces.
      if (kept.trim()) this.blocks.push(make(parseInline(kept.replace(/^[^\S\u3000]+/, '').trimEnd())));
    };
    let at = 0;
    for (const found of source.matchAll(EMBEDDED)) {
      const [whole, description = '', path, mark = ''] = found;
      add(source.slice(at, found.index));
      at = found.index + whole.length;
      if (!path) this.blocks.push({ type: /toc/i.test(mark) ? 'contents' : 'page-break' });
      else
        this.blocks.push({
          type: 'image',
          image: openImage(path, await this.#readFile(path.replaceAll('%20', ' ')), description),
        });
    }
    add(source.slice(at));
  }

  async add(tokens: Token[], make: (spans: Span[]) => TextBlock, depth: number): Promise<void> {
    for (const token of tokens as (MarkedToken & { table?: Table })[]) {
      if (token.table) this.blocks.push({ type: 'table', table: token.table });
      else if (token.type === 'hr') this.blocks.push({ type: 'rule' });
      else if (token.type === 'heading')
        this.blocks.push({ type: 'heading', level: token.depth, spans: parseInline(token.text) });
      else if (token.type === 'blockquote') await this.add(token.tokens, (spans) => ({ type: 'quote', spans }), depth);
      else if (token.type === 'code' && token.lang === 'chart') {
        const above = this.blocks.findLast((block) => block.type === 'table')?.table;
        this.blocks.push({ type: 'chart', chart: parseChart(token.text, above) });
      } else if (token.type === 'code') this.blocks.push({ type: 'code', spans: [{ text: token.text, code: true }] });
      else if (token.type === 'list') {
        const first = Number(token.start);
        // `2027. 1. 2.` is how Korean documents write a date.
        if (first > 1900) await this.#addText(token.raw, make);
        else
          for (const [at, item] of token.items.entries()) {
            const box = item.task ? [{ text: item.checked ? '☑ ' : '☐ ' }] : [];
            const number = token.ordered ? first + at : undefined;
            await this.add(item.tokens, this.#item({ depth, number, list: token }, box), depth + 1);
          }
      } else if ('text' in token) await this.#addText(token.text, make);
    }
  }

  /** Only an item's first paragraph takes the bullet or the number. */
  #item(place: { depth: number; number: number | undefined; list: object }, box: Span[]) {
    let made = 0;
    return (spans: Span[]): TextBlock =>
      made++ ? { type: 'paragraph', spans } : { type: 'item', ...place, spans: [...box, ...spans] };
  }
}

function frontMatterOf(source: string): FrontMatter {
  const about = FrontMatter.safeParse(parse(source, { schema: 'failsafe', logLevel: 'silent' }));
  if (about.success) return about.data;
  const keys = Object.keys(FrontMatter.shape).join(', ');
  throw new Failure(
    'bad-arguments',
    `the front matter is not understood (${about.error.issues[0]?.message}). Its keys are ${keys}.`,
  );
}

export async function parseMarkdown(markdown: string, readFile: ReadFile): Promise<Outline> {
  const source = markdown
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');
  const [head = '', matter] = /^\s*---[ \t]*\n([a-z_-]+:.*?)\n---[ \t]*(?:\n|$)/s.exec(source) ?? [];
  const about = matter ? frontMatterOf(matter) : {};
  if (TOO_DEEP.test(source)) throw tooDeep();
  const reader = new BlockReader(readFile);
  const tokens = new Lexer({ gfm: true, tokenizer: new BlockTokenizer() }).blockTokens(source.slice(head.length));
  await reader.add(tokens, (spans) => ({ type: UNIT_LINE.test(plainText(spans)) ? 'unit' : 'paragraph', spans }), 0);
  return { about, blocks: reader.blocks };
}

/** The headings that a table of contents lists, each with its place among the blocks. */
export const contentsOf = (blocks: Block[]) =>
  blocks.flatMap((block, index) =>
    block.type === 'heading' && block.level <= 3 ? [{ index, level: block.level, text: plainText(block.spans) }] : [],
  );

export const contentsTitle = (entries: { text: string }[]): string =>
  entries.some(({ text }) => /[가-힣]/.test(text)) ? '목차' : 'Contents';
