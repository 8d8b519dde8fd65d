import { A4, COLOURS, columnShares } from '../look.ts';
import { plot } from '../markdown/chart.ts';
import { fitted, type Image } from '../markdown/image.ts';
import { parseInline } from '../markdown/inline.ts';
import { type Block, bylines, contentsOf, contentsTitle, type FrontMatter, type TextBlock } from '../markdown/parse.ts';
import { plainText, type Span } from '../markdown/print.ts';
import { alignmentsOf, isTotalRow, type Table } from '../markdown/table.ts';
import { drawChart } from './chart.ts';
import { type Ink, LINE_SPACING, type Line, type Pen } from './pen.ts';

const LEFT = A4.margin;
const [BODY, TABLE_TEXT, PADDING, INDENT, CHART_HEIGHT] = [10.5, 9.5, 5, 18, 220];
const HEADINGS = [15, 12.5, 11];
const MUTED = { size: 9, colour: COLOURS.muted, alignment: 'center' } as const;

/** Sets blocks down the pages. */
export class Typesetter {
  readonly #pen: Pen;
  readonly #pdf: PDFKit.PDFDocument;
  readonly #width: number;
  readonly #bottom: number;
  #y: number = A4.margin;
  #page = 0;
  /** The page of each heading, by its place among the blocks, and where the contents await it. */
  readonly #headingPages = new Map<number, number>();
  readonly #awaiting: { heading: number; page: number; y: number }[] = [];

  constructor(pen: Pen) {
    this.#pen = pen;
    this.#pdf = pen.pdf;
    this.#width = pen.pdf.page.width - 2 * A4.margin;
    this.#bottom = pen.pdf.page.height - A4.margin;
  }

  /** Turns the page unless it has this much room left, or is still empty. Returns whether it did. */
  #need(height: number): boolean {
    if (this.#y + height <= this.#bottom || this.#y === A4.margin) return false;
    this.#pdf.addPage();
    this.#page++;
    this.#y = A4.margin;
    return true;
  }

  #text(
    spans: Span[],
    ink: Ink,
    { indent = 0, after = 6, beside = (_height: number, _line: number) => {} } = {},
  ): void {
    const height = ink.size * LINE_SPACING;
    for (const [at, line] of this.#pen.wrap(spans, ink.size, this.#width - indent).entries()) {
      this.#need(height);
      beside(height, at);
      this.#pen.draw(line, LEFT + indent, this.#y, this.#width - indent, ink);
      this.#y += height;
    }
    this.#y += after;
  }

  #heading(spans: Span[], level: number, following = 60): void {
    if (this.#y > A4.margin) this.#y += level === 1 ? 12 : 6;
    this.#need(30 + following);
    this.#text(spans, { size: HEADINGS[level - 1] ?? BODY, bold: true, colour: COLOURS.heading }, { after: 3 });
  }

  #paragraph(block: Exclude<TextBlock, { type: 'heading' }>, next: Block | undefined): void {
    const band = (width: number, colour: string) => (height: number) =>
      void this.#pdf.rect(LEFT, this.#y, width, height + 0.3).fill(`#${colour}`);
    if (block.type === 'unit') {
      this.#need(CHART_HEIGHT + 20);
      this.#text(block.spans, { ...MUTED, alignment: 'right' }, { after: 0 });
    } else if (block.type === 'item') {
      const indent = INDENT * (Math.min(block.depth, 8) + 1) + 4;
      const mark = block.number === undefined ? (block.depth % 2 ? '–' : '•') : `${block.number}.`;
      const beside = (_: number, line: number) =>
        line === 0 && this.#pen.label(mark, LEFT + indent - 29, this.#y, 24, { size: BODY, alignment: 'right' });
      this.#text(block.spans, { size: BODY }, { indent, after: next?.type === 'item' ? 2 : 7, beside });
    } else if (block.type === 'quote')
      this.#text(block.spans, { size: BODY }, { indent: 11, beside: band(2.5, COLOURS.series[0]) });
    else if (block.type === 'code')
      this.#text(block.spans, { size: 9 }, { indent: 6, beside: band(this.#width, 'F3F4F6') });
    else this.#text(block.spans, { size: BODY });
  }

  /** The header repeats on each page, and a row that is taller than a page runs over several. */
  #table(table: Table): void {
    const size = Math.max(5, Math.min(TABLE_TEXT, this.#width / ((table.rows[0]?.length ?? 1) * 5)));
    const step = size * LINE_SPACING;
    const widths = columnShares(table.rows, this.#width / size).map((share) => share * this.#width);
    const alignments = alignmentsOf(table);
    const [header = [], ...rows] = table.rows.map((row) =>
      row.map((cell, at) => this.#pen.wrap(parseInline(cell), size, (widths[at] ?? 0) - 2 * PADDING)),
    );
    const linesIn = (cells: Line[][]) => Math.max(...cells.map(({ length }) => length));
    const heightOf = (cells: Line[][]) => linesIn(cells) * step + PADDING;
    const drawRow = (cells: Line[][], standsOut = true) => {
      const [height, isHeader] = [heightOf(cells), cells === header];
      let x: number = LEFT;
      for (const [at, lines] of cells.entries()) {
        const width = widths[at] ?? 0;
        this.#pdf
          .rect(x, this.#y, width, height)
          .lineWidth(0.5)
          .fillAndStroke(standsOut ? `#${COLOURS.tint}` : '#FFFFFF', `#${COLOURS.line}`);
        const ink = { size, bold: standsOut, alignment: isHeader ? ('center' as const) : alignments[at] };
        for (const [down, line] of lines.entries())
          this.#pen.draw(
            line,
            x + PADDING,
            this.#y + (height - lines.length * step) / 2 + down * step,
            width - 2 * PADDING,
            ink,
          );
        x += width;
      }
      this.#y += height;
    };
    const most = Math.max(1, Math.floor((this.#bottom - A4.margin - heightOf(header) - PADDING) / step));
    this.#need(
      Math.min(
        200,
        [header, ...rows.slice(0, 12)].reduce((sum, cells) => sum + heightOf(cells), 0),
      ),
    );
    drawRow(header);
    for (const [at, cells] of rows.entries())
      for (let from = 0; from < linesIn(cells); from += most) {
        const part = cells.map((lines) => lines.slice(from, from + most));
        if (this.#need(heightOf(part))) drawRow(header);
        drawRow(part, isTotalRow(table, at + 1));
      }
    this.#y += 12;
  }

  #image(image: Image): void {
    const size = fitted(image, this.#width, (this.#bottom - A4.margin) * 0.8);
    this.#need(size.height + 20);
    this.#pdf.image(image.bytes.slice().buffer, LEFT + (this.#width - size.width) / 2, this.#y, size);
    this.#y += size.height + 4;
    this.#text([{ text: image.description }], MUTED);
  }

  #contents(blocks: Block[]): void {
    const entries = contentsOf(blocks);
    this.#heading([{ text: contentsTitle(entries) }], 2);
    for (const { index, level, text } of entries) {
      const height = BODY * LINE_SPACING;
      this.#need(height);
      this.#pen.label(text, LEFT + (level - 1) * 14, this.#y, this.#width - 70, { size: BODY });
      this.#pdf.goTo(LEFT, this.#y, this.#width, height, `heading${index}`);
      this.#awaiting.push({ heading: index, page: this.#page, y: this.#y });
      this.#y += height + 1;
      this.#pen.rule(LEFT, this.#y, this.#width, COLOURS.tint);
    }
    this.#y += 8;
  }

  title(about: FrontMatter): void {
    if (about.title) {
      this.#text([{ text: about.title }], { size: 22, bold: true, colour: COLOURS.heading }, { after: 10 });
      this.#pen.rule(LEFT, this.#y - 6, this.#width, COLOURS.heading, 1.5);
    }
    for (const text of bylines(about)) this.#text([{ text }], { size: 11, colour: COLOURS.muted }, { after: 2 });
  }

  block(blocks: Block[], index: number): void {
    const [block, next] = [blocks[index] as Block, blocks[index + 1]];
    if (block.type === 'heading') {
      this.#heading(
        block.spans,
        block.level,
        next?.type === 'chart' || next?.type === 'unit' ? CHART_HEIGHT + 20 : next?.type === 'table' ? 200 : undefined,
      );
      this.#headingPages.set(index, this.#page + 1);
      this.#pdf.addNamedDestination(`heading${index}`);
      if (block.level <= 2) this.#pdf.outline.addItem(plainText(block.spans));
    } else if ('spans' in block) this.#paragraph(block, next);
    else if (block.type === 'table') this.#table(block.table);
    else if (block.type === 'image') this.#image(block.image);
    else if (block.type === 'chart') {
      this.#need(CHART_HEIGHT);
      drawChart(this.#pen, plot(block.chart), { x: LEFT, y: this.#y, width: this.#width, height: CHART_HEIGHT });
      this.#y += CHART_HEIGHT + 10;
    } else if (block.type === 'contents') this.#contents(blocks);
    else if (block.type === 'page-break') this.#need(Number.POSITIVE_INFINITY);
    else {
      this.#pen.rule(LEFT, this.#y + 4, this.#width);
      this.#y += 14;
    }
  }

  /** Adds what could not be known until the last page was set: page numbers, in the contents and at the foot. */
  finish({ header, footer }: FrontMatter): void {
    for (const { heading, page, y } of this.#awaiting) {
      this.#pdf.switchToPage(page);
      this.#pen.label(`${this.#headingPages.get(heading)}`, LEFT, y, this.#width, { size: BODY, alignment: 'right' });
    }
    for (let page = 0; page <= this.#page; page++) {
      this.#pdf.switchToPage(page);
      if (header) this.#pen.label(header, LEFT, 32, this.#width, { ...MUTED, alignment: 'right' });
      this.#pen.label(
        `${footer ? `${footer} | ` : ''}${page + 1} / ${this.#page + 1}`,
        LEFT,
        this.#bottom + 22,
        this.#width,
        MUTED,
      );
    }
  }
}
