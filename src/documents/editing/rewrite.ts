import { diffArrays } from 'diff';
import type { Span } from '../markdown/print.ts';
import type { Element, Splice } from '../package/xml.ts';
import type { Dialect, Segment } from './dialect.ts';
import { folded } from './lines.ts';

/** Puts `spans` in place of a paragraph's characters from `from` up to `to`. */
export interface Replacement {
  from: number;
  to: number;
  spans: Span[];
}

const MOST_DIFFERENCES = 400;

const wordsOf = (spans: Span[]): Span[] =>
  spans.flatMap((span) => (span.text.match(/\p{N}+|\p{L}+|_+|./gsu) ?? []).map((text) => ({ ...span, text })));

const lengthOf = (spans: Span[]): number => spans.reduce((length, { text }) => length + text.length, 0);

/**
 * The word-by-word changes that turn `before`, which stands at `start`, into `after`. So the words that stay keep their
 * formatting, and a new word takes that of the one it replaces. Bold and italics are set only if either side marks them.
 */
export function replacementsOf(before: Span[], after: Span[], start: number): Replacement[] {
  const [bold, italic] = (['bold', 'italic'] as const).map((mark) => [...before, ...after].some((span) => span[mark]));
  const styled = (spans: Span[]) =>
    wordsOf(spans).map((span) => ({
      text: span.text,
      ...(bold && { bold: !!span.bold }),
      ...(italic && { italic: !!span.italic }),
    }));
  const [old, fresh] = [styled(before), styled(after)];
  const comparator = (a: Span, b: Span) =>
    folded(a.text) === folded(b.text) && a.bold === b.bold && a.italic === b.italic;
  const changes = diffArrays(old, fresh, { comparator, maxEditLength: MOST_DIFFERENCES });
  if (!changes) return [{ from: start, to: start + lengthOf(old), spans: fresh }];

  const replacements: Replacement[] = [];
  let at = start;
  for (const { added, removed, value } of changes) {
    const end = added ? at : at + lengthOf(value);
    if (added || removed) {
      if (replacements.at(-1)?.to !== at) replacements.push({ from: at, to: at, spans: [] });
      const last = replacements.at(-1) as Replacement;
      last.to = end;
      if (added) last.spans.push(...value);
    }
    at = end;
  }
  return replacements;
}

function extend(segments: Segment[], segment: Segment): void {
  const last = segments.at(-1);
  if (last?.fate === segment.fate && last.bold === segment.bold && last.italic === segment.italic)
    last.text += segment.text;
  else if (segment.text) segments.push(segment);
}

/** Carries out replacements, which are in order, on the pieces that they touch. */
export function rewriteParagraph(dialect: Dialect, paragraph: Element, replacements: Replacement[]): Splice[] {
  if (replacements.length === 0) return [];
  const pieces = dialect.pieces(paragraph).filter(({ text }) => text);
  const touched = dialect.touch?.(paragraph) ?? [];
  if (pieces.length === 0)
    return [
      ...dialect.fill(
        paragraph,
        replacements.flatMap(({ spans }) => spans),
      ),
      ...touched,
    ];

  let end = 0;
  const splices = pieces.flatMap((piece): Splice[] => {
    const start = end;
    end += piece.text.length;
    const segments: Segment[] = [];
    let at = 0;
    for (const { from, to, spans } of replacements) {
      // New text goes where the old began, and a pure insertion continues the text before it.
      const receives = from === to ? (start < from || start === 0) && from <= end : start <= from && from < end;
      if (!receives && (to <= start || from >= end)) continue;
      const [cutFrom, cutTo] = [Math.max(from - start, 0), Math.min(to, end) - start];
      extend(segments, { fate: 'kept', text: piece.text.slice(at, cutFrom) });
      extend(segments, { fate: 'removed', text: piece.text.slice(cutFrom, cutTo) });
      if (receives) for (const span of spans) extend(segments, { ...span, fate: 'added' });
      at = cutTo;
    }
    if (segments.length === 0) return [];
    extend(segments, { fate: 'kept', text: piece.text.slice(at) });
    return [{ start: piece.start, end: piece.end, text: dialect.rewrite(piece, segments) }];
  });
  return [...splices, ...touched];
}
