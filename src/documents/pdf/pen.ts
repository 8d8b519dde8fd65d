import { COLOURS } from '../look.ts';
import type { Span } from '../markdown/print.ts';
import type { Alignment } from '../markdown/table.ts';

export interface Line {
  spans: (Span & { width: number })[];
  width: number;
}

export interface Ink {
  size: number;
  colour?: string;
  bold?: boolean;
  alignment?: Alignment;
}

export const LINE_SPACING = 1.6;
const BOLD_STROKE = 0.035;

const sameLook = (a: Span, b: Span): boolean =>
  (['bold', 'italic', 'strike', 'link'] as const).every((key) => a[key] === b[key]);

/** Sets text in one font, which it thickens for bold and slants for italics: a second Korean font would weigh 6 MB. */
export class Pen {
  readonly pdf: PDFKit.PDFDocument;
  /** Every character that was drawn. */
  readonly characters = new Set<string>();

  constructor(pdf: PDFKit.PDFDocument) {
    this.pdf = pdf;
  }

  widthOf(text: string, size: number): number {
    return this.pdf.fontSize(size).widthOfString(text);
  }

  /** Breaks between words, as Korean is set too, and within one only if it is wider than the line. */
  wrap(spans: Span[], size: number, width: number): Line[] {
    let line: Line = { spans: [], width: 0 };
    const lines = [line];
    const breakLine = () => {
      line = { spans: [], width: 0 };
      lines.push(line);
    };
    for (const span of spans)
      for (const word of span.text
        .replaceAll('\t', '    ')
        .replace(/[^\P{C}\n]|\uFE0F/gu, '')
        .match(/\n| +|[^ \n]+/g) ?? [])
        for (const text of this.widthOf(word, size) > width ? word : [word]) {
          const taken = this.widthOf(text, size);
          if (text === '\n' || (line.width > 0 && text.trim() && line.width + taken > width)) breakLine();
          if (text === '\n') continue;
          const last = line.spans.at(-1);
          if (last && sameLook(last, span)) Object.assign(last, { text: last.text + text, width: last.width + taken });
          else line.spans.push({ ...span, text, width: taken });
          line.width += taken;
        }
    return lines;
  }

  /** Draws a line in the box that starts at `left` and `top`. */
  draw(
    { spans, width }: Line,
    left: number,
    top: number,
    room: number,
    { size, colour = COLOURS.text, bold, alignment = 'left' }: Ink,
  ): void {
    const { pdf } = this;
    const baseline = top + size * (LINE_SPACING / 2 + 0.36);
    let x = left + (room - width) * { left: 0, center: 0.5, right: 1 }[alignment];
    for (const span of spans) {
      const ink = `#${span.link ? COLOURS.link : colour}`;
      const thick = bold || span.bold;
      for (const character of span.text) this.characters.add(character);
      pdf
        .fontSize(size)
        .fillColor(ink)
        .strokeColor(ink)
        .lineWidth(size * BOLD_STROKE);
      pdf.text(span.text, x, baseline, {
        lineBreak: false,
        baseline: 'alphabetic',
        fill: true,
        stroke: thick,
        oblique: span.italic ? 11 : false,
      });
      if (span.link) pdf.link(x, top, span.width, size * LINE_SPACING, span.link);
      if (span.strike) this.rule(x, baseline - size * 0.33, span.width, colour);
      x += span.width;
    }
  }

  /** One line of plain text. What does not fit is made smaller. */
  label(text: string, left: number, top: number, room: number, ink: Ink): void {
    const single = text.replace(/\s+/g, ' ');
    const size = Math.min(ink.size, (ink.size * room) / this.widthOf(single, ink.size));
    for (const line of this.wrap([{ text: single }], size, Number.POSITIVE_INFINITY))
      this.draw(line, left, top, room, { ...ink, size });
  }

  rule(x: number, y: number, width: number, colour: string = COLOURS.line, weight = 0.5): void {
    this.pdf
      .moveTo(x, y)
      .lineTo(x + width, y)
      .lineWidth(weight)
      .stroke(`#${colour}`);
  }
}
