import type { Bytes } from '../../agent/ports/files.ts';
import { type Dialect, mainRun, type Piece, survivors } from '../editing/dialect.ts';
import { editText } from '../editing/edit-text.ts';
import type { DocumentEdit, Edited, ReadFile } from '../format.ts';
import type { Span } from '../markdown/print.ts';
import {
  appending,
  child,
  children,
  type Element,
  escapeXml,
  inserting,
  outerXml,
  textOf,
  withAttribute,
} from '../package/xml.ts';
import { addSlides, slidesAsked } from './add-slides.ts';
import { isItem, isTitle, notesOf, openDeck, slidesOf } from './open.ts';

function piecesOf(paragraph: Element): Piece[] {
  return paragraph.children
    .filter(({ name }) => name === 'r' || name === 'br')
    .map((run) => ({ text: run.name === 'br' ? '\n' : textOf(child(run, 't')), start: run.start, end: run.end, run }));
}

/** Runs with the properties in `look`, and a break for each new line. Neighbours that look alike become one run. */
function runsXml(look: Element | undefined, spans: Span[]): string {
  const base = outerXml(look).replaceAll('a:endParaRPr', 'a:rPr') || '<a:rPr/>';
  const set = (tag: string, name: string, on?: boolean) =>
    on === undefined ? tag : withAttribute(tag, name, Number(on));
  const runs: { properties: string; text: string }[] = [];
  for (const { text, bold, italic } of spans) {
    const properties = base.replace(/^<[^>]*>/, (tag) => set(set(tag, 'b', bold), 'i', italic));
    const last = runs.at(-1);
    if (last?.properties === properties) last.text += text;
    else runs.push({ properties, text });
  }
  const lineXml = (properties: string, line: string) => line && `<a:r>${properties}<a:t>${escapeXml(line)}</a:t></a:r>`;
  return runs
    .map(({ properties, text }) =>
      text
        .split('\n')
        .map((line) => lineXml(properties, line))
        .join(`<a:br>${properties}</a:br>`),
    )
    .join('');
}

const DRAWING: Dialect = {
  pieces: piecesOf,
  rewrite: ({ run }, segments) => runsXml(child(run, 'rPr'), survivors(segments)),
  fill(paragraph, spans) {
    const closing = child(paragraph, 'endParaRPr');
    const runs = runsXml(closing, spans);
    return [closing ? inserting(closing.start, runs) : appending(paragraph, runs)];
  },
  paragraph(model, spans) {
    const look = child(mainRun(piecesOf(model)), 'rPr') ?? child(model, 'endParaRPr');
    return `<a:p>${outerXml(child(model, 'pPr'))}${runsXml(look, spans)}</a:p>`;
  },
  kind: (paragraph) => (isTitle(paragraph.parent?.parent) ? '#' : isItem(paragraph) ? '-' : ''),
  columns: (row) => children(row, 'tc'),
  // A row's id is its own.
  row: (_, xml) => xml.replace(/<a:extLst>(?:(?!<a:extLst>).)*<\/a:extLst>(?=<\/a:tr>$)/s, ''),
};

export async function edit(bytes: Bytes, change: DocumentEdit, readFile: ReadFile): Promise<Edited> {
  const { archive, main } = await openDeck(bytes);
  const slides = await slidesOf(archive, main);
  const asked = slidesAsked(change);
  if (asked) return addSlides({ archive, main, slides, dialect: DRAWING }, change, asked, readFile);
  const notes = (await Promise.all(slides.map((slide) => notesOf(archive, slide)))).flat();
  const { changed, summary } = editText(DRAWING, [...slides, ...notes.map(({ part }) => part)], change);
  for (const [name, xml] of changed) archive.put(name, xml);
  return { bytes: archive.save(), summary };
}
