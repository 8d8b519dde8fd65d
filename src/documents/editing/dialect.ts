import type { Span } from '../markdown/print.ts';
import type { Table } from '../markdown/table.ts';
import type { Element, Splice } from '../package/xml.ts';

/** A stretch of a paragraph's visible text, and where it stands in the XML. */
export interface Piece {
  text: string;
  start: number;
  end: number;
  run: Element;
}

/** What becomes of a stretch of a piece. Added text takes the piece's look, but for a `bold` or `italic` that is set. */
export type Segment = Span & { fate: 'kept' | 'removed' | 'added' };

/** How one format spells its text. Word, PowerPoint and Hangul all nest `tbl`, `tr`, `tc` and `p` alike. */
export interface Dialect {
  pieces(paragraph: Element): Piece[];
  /** The XML that takes a piece's place. */
  rewrite(piece: Piece, segments: Segment[]): string;
  /** Puts text into a paragraph that has none. */
  fill(paragraph: Element, spans: Span[]): Splice[];
  /** A new paragraph that looks like `model`. */
  paragraph(model: Element, spans: Span[]): string;
  /** A heading's level as a run of `#`, `-` for a list's item, else nothing. */
  kind(paragraph: Element): string;
  /** A row's cells by column, with holes where a merged cell covers one. */
  columns(row: Element): (Element | undefined)[];
  /** A new table, to stand beside an element of the body. */
  table?(beside: Element, table: Table): string;
  /** What else must change in a paragraph whose text did. */
  touch?(paragraph: Element): Splice[];
  /** Has the last word on the XML of a row that is modelled on `model`. */
  row?(model: Element, xml: string): string;
  /** Marks a paragraph or a row as removed. Where this is given, their text is rewritten and they stay. */
  strike?(element: Element): Splice[];
}

export const survivors = (segments: Segment[]): Segment[] => segments.filter(({ fate }) => fate !== 'removed');

export const textIn = (dialect: Dialect, paragraph: Element): string =>
  dialect
    .pieces(paragraph)
    .map(({ text }) => text)
    .join('');

/** The run that holds most of a paragraph's text, whose look new text takes. */
export const mainRun = (pieces: Piece[]): Element | undefined =>
  pieces.toSorted((a, b) => b.text.length - a.text.length)[0]?.run;
