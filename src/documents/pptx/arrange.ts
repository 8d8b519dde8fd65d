import { Failure } from '../../agent/failure.ts';
import type { Box } from '../drawing/picture.ts';
import { columnShares, linesOf } from '../look.ts';
import { parseInline } from '../markdown/inline.ts';
import type { Block, TextBlock } from '../markdown/parse.ts';
import { plainText, type Span } from '../markdown/print.ts';
import type { Table } from '../markdown/table.ts';
import type { Slot } from './layouts.ts';

type Visual = Extract<Block, { type: 'image' | 'chart' }>;
export type Content = TextBlock | Visual | Extract<Block, { type: 'table' }>;

/** Something on a slide. `scale` is how far its text had to shrink. */
export type Placed = { box: Box } & (
  | { type: 'text'; blocks: TextBlock[]; scale: number }
  | { type: 'table'; table: Table; rows: number[]; widths: number[]; heights: number[]; size: number }
  | Visual
);

/** Malgun Gothic's lines are taller than most. */
export const LINE_HEIGHT = 1.33;
/** A text box's own margins, across and down, in points. */
export const INSETS = { across: 14.4, down: 7.2 };
const [GAP, SPACE_BEFORE, INDENT, TABLE_SIZE, SMALLEST_BODY] = [12, 12, 28, 16, 15];
const LEAST_VISUAL = 0.65;

const isVisual = (block: Content): block is Visual => block.type === 'image' || block.type === 'chart';

export const levelOf = (block: TextBlock): number => (block.type === 'item' ? Math.min(block.depth, 4) : 0);

export const sizeOf = (block: TextBlock, sizes: number[], scale: number): number =>
  Math.round((sizes[levelOf(block)] ?? 18) * scale * (block.type === 'code' ? 0.7 : block.type === 'unit' ? 0.6 : 1));

function halves(spans: Span[]): [Span[], Span[]] {
  const words = spans.flatMap((span) => (span.text.match(/\S{1,20}\s*|\s+/g) ?? []).map((text) => ({ ...span, text })));
  return [words.slice(0, words.length >> 1), words.slice(words.length >> 1)];
}

/** Fills one box after another, from the top down. */
class Flow {
  readonly pages: Placed[][] = [[]];
  readonly #box: Box;
  readonly #sizes: number[];
  readonly #scale: number;
  #used = 0;

  constructor(box: Box, sizes: number[], scale: number, blocks: Content[]) {
    this.#box = box;
    this.#sizes = sizes;
    this.#scale = scale;
    for (const [at, block] of blocks.entries()) {
      if (block.type === 'table') this.#addTable(block.table);
      else if (isVisual(block)) this.#addVisual(block, blocks.slice(at + 1));
      else this.#addText(block);
    }
  }

  get #last(): Placed | undefined {
    return this.pages.at(-1)?.at(-1);
  }

  /** Takes so much height, on a new page if this one lacks it. */
  #take(height: number): Box {
    const last = this.#last;
    const gap = this.#used === 0 ? 0 : last?.type === 'text' && last.blocks.at(-1)?.type === 'unit' ? 1 : GAP;
    if (gap && this.#used + gap + height > this.#box.height) {
      this.pages.push([]);
      this.#used = 0;
    } else this.#used += gap;
    this.#used += height;
    return { ...this.#box, y: this.#box.y + this.#used - height, height };
  }

  /** Makes the last thing taller, if the page has room. */
  #grow(last: Placed, height: number): boolean {
    if (this.#used + height > this.#box.height) return false;
    last.box.height += height;
    this.#used += height;
    return true;
  }

  #heightOf(block: TextBlock): number {
    const size = sizeOf(block, this.#sizes, this.#scale);
    const width = this.#box.width - INSETS.across - (block.type === 'item' ? INDENT * (levelOf(block) + 1) : 0);
    return (
      linesOf(plainText(block.spans), Math.max(width / size, 1)) * size * LINE_HEIGHT +
      SPACE_BEFORE * (levelOf(block) ? 0.5 : 1)
    );
  }

  #addText(block: TextBlock): void {
    const [height, last] = [this.#heightOf(block), this.#last];
    const [first, second] = height + INSETS.down > this.#box.height ? halves(block.spans) : [[], []];
    if (first.length > 0) {
      this.#addText({ ...block, spans: first });
      this.#addText({ type: block.type === 'code' ? 'code' : 'paragraph', spans: second });
    } else if (last?.type === 'text' && this.#grow(last, height)) last.blocks.push(block);
    else {
      const box = this.#take(height + INSETS.down);
      this.pages.at(-1)?.push({ type: 'text', blocks: [block], scale: this.#scale, box });
    }
  }

  /** A table that runs on repeats its header. */
  #addTable(table: Table): void {
    const width = this.#box.width - INSETS.across;
    const size = Math.round(
      Math.max(9, Math.min(TABLE_SIZE * this.#scale, width / ((table.rows[0]?.length ?? 1) * 5))),
    );
    const widths = columnShares(table.rows, width / size).map((share) => share * width);
    const lines = (cell: string, at: number) =>
      linesOf(plainText(parseInline(cell)), Math.max(((widths[at] ?? 0) - INSETS.across) / size, 1));
    const heights = table.rows.map(
      (row) => Math.max(...row.map(lines)) * size * LINE_HEIGHT + INSETS.down + size * 0.4,
    );
    let part: (Placed & { type: 'table' }) | undefined;
    for (let row = Math.min(1, heights.length - 1); row < heights.length; row++) {
      const height = row ? (heights[row] ?? 0) : 0;
      if (part && this.#grow(part, height)) part.rows.push(row);
      else {
        const box = { ...this.#take(height + (heights[0] ?? 0)), x: this.#box.x + INSETS.across / 2, width };
        part = { type: 'table', table, rows: row ? [0, row] : [0], widths, heights, size, box };
        this.pages.at(-1)?.push(part);
      }
    }
  }

  /** A picture or a chart takes the rest of its page, less the room for a few closing lines. */
  #addVisual(visual: Visual, following: Content[]): void {
    const box = this.#take(this.#box.height * LEAST_VISUAL);
    const placed = { ...visual, box };
    const closing = following.reduce(
      (sum, block) => sum + ('spans' in block ? this.#heightOf(block) : Number.POSITIVE_INFINITY),
      0,
    );
    const left = this.#box.height - this.#used;
    const reserved = closing && closing + GAP + INSETS.down + 1;
    this.#grow(placed, (reserved < left ? left - reserved : left) - 0.01);
    this.pages.at(-1)?.push(placed);
  }

  get fits(): boolean {
    return this.pages.flat().every(({ box }) => box.height <= this.#box.height);
  }
}

/** Lays a heading's content out on one slide if smaller text will do it, and else on several. */
export function arrange(blocks: Content[], { box, sizes }: Slot): Placed[][] {
  const [first = 18] = sizes;
  const scales = [1, 0.9, 0.8, 0.7, 0.6, 0.5].filter((scale) => scale === 1 || first * scale >= SMALLEST_BODY);
  const onOnePage = (content: Content[], within: Box) => {
    for (const scale of scales) {
      const flow = new Flow(within, sizes, scale, content);
      if (flow.pages.length === 1 && flow.fits) return flow.pages[0];
    }
  };

  const [visuals, rest] = [blocks.filter(isVisual), blocks.filter((block) => !isVisual(block))];
  const half = { ...box, width: (box.width - GAP * 2) / 2 };
  const right = { ...half, x: box.x + box.width - half.width };
  const [visual, second] = visuals;
  if (visual && second && blocks.length === 2)
    return [
      [
        { ...visual, box: half },
        { ...second, box: right },
      ],
    ];
  const narrow = rest.every((block) => block.type !== 'table' || (block.table.rows[0]?.length ?? 0) <= 4);
  const suitsHalves = visual && !second && narrow && (rest.length > 1 || rest[0]?.type === 'table');
  const left = suitsHalves && onOnePage(rest, half);
  if (left) return [[...left, { ...visual, box: right }]];

  const page = onOnePage(blocks, box);
  if (page) return [page];
  for (const scale of scales.slice(Math.min(1, scales.length - 1))) {
    const flow = new Flow(box, sizes, scale, blocks);
    if (flow.fits) return flow.pages;
  }
  throw new Failure(
    'bad-arguments',
    'a table row is taller than a slide. Shorten its text, or move it out of the table.',
  );
}
