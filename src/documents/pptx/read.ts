import type { Bytes } from '../../agent/ports/files.ts';
import { graphicsIn, printPicture, readGraphics, shapeLines } from '../drawing/read.ts';
import type { ReadOptions } from '../format.ts';
import { labelled, plainText, printBlocks, printSpans, printTable, type Span } from '../markdown/print.ts';
import type { Archive } from '../package/archive.ts';
import { type Part, relatedParts, targetOfId } from '../package/relationships.ts';
import { attribute, child, children, type Element, find, textOf } from '../package/xml.ts';
import { choosePages } from '../pages.ts';
import { type Grid, gridOf } from '../table/grid.ts';
import { isItem, isTitle, notesOf, openDeck, roleOf, slidesOf } from './open.ts';

function spansOf(paragraph: Element, slide: Part): Span[] {
  return find(paragraph, 'r', 'fld', 'br').map((run) => {
    const look = child(run, 'rPr');
    const link = targetOfId(slide.relationships, attribute(child(look, 'hlinkClick'), ':id'));
    const text = run.name === 'br' ? '\n' : textOf(child(run, 't'));
    return {
      text,
      bold: attribute(look, 'b') === '1',
      italic: attribute(look, 'i') === '1',
      link: link?.includes(':') ? link : undefined,
    };
  });
}

function paragraphsOf(holder: Element, slide: Part): string[] {
  const counts: number[] = [];
  return find(holder, 'p').flatMap((paragraph) => {
    const words = printSpans(spansOf(paragraph, slide)).trim();
    if (!words) return [];
    const level = Math.min(Math.abs(Number(attribute(child(paragraph, 'pPr'), 'lvl'))) || 0, 8);
    const numbering = child(paragraph, 'pPr', 'buAutoNum');
    const count = numbering ? (counts[level] || Number(attribute(numbering, 'startAt') ?? 1) - 1) + 1 : 0;
    counts.length = level;
    counts.push(count);
    return isItem(paragraph) ? `${'   '.repeat(level)}${numbering ? `${count}.` : '-'} ${words}` : words;
  });
}

function shapeBlocks(shape: Element, slide: Part, graphics: Map<string, string>): string[] {
  if (shape.name === 'pic') return [printPicture(find(shape, 'cNvPr')[0])];
  if (shape.name === 'sp') return roleOf(shape) === 'sldNum' ? [] : paragraphsOf(shape, slide);
  const rows = find(shape, 'tr').map((row) => children(row, 'tc').map((cell) => paragraphsOf(cell, slide).join('\n')));
  return [printTable(rows), ...graphicsIn(shape, graphics)];
}

async function slideBlocks(archive: Archive, slide: Part, number: number): Promise<string[]> {
  const graphics = await readGraphics(archive, slide);
  const shapes = find(slide.root, 'sp', 'graphicFrame', 'pic');
  const title = shapes.find(isTitle);
  const heading = find(title, 'p')
    .map((paragraph) => plainText(spansOf(paragraph, slide)))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
  const notes = (await notesOf(archive, slide))
    .flatMap(({ shapes }) => shapes.flatMap(shapeLines))
    .filter((line) => line.trim());
  const comments = (await relatedParts(archive, slide, 'comments')).flatMap(({ root }) => root.children);
  return [
    `<!-- Slide ${number}${attribute(slide.root, 'show') === '0' ? ', hidden' : ''} -->\n${heading && `# ${heading}`}`.trim(),
    ...shapes.flatMap((shape) => (shape === title ? [] : shapeBlocks(shape, slide, graphics))),
    notes.length > 0 ? `[Notes] ${notes.join('\n')}` : '',
    ...comments.map((comment) => labelled('Comment', [textOf(child(comment, 'text')), ...shapeLines(comment)])),
  ];
}

export async function read(bytes: Bytes, { pages }: ReadOptions = {}): Promise<string> {
  const { archive, main } = await openDeck(bytes);
  const slides = await slidesOf(archive, main);
  const blocks: string[] = [];
  for (const number of choosePages(pages, slides.length))
    blocks.push(...(await slideBlocks(archive, slides[number - 1] as Part, number)));
  return printBlocks(blocks);
}

export async function grids(bytes: Bytes): Promise<Grid[]> {
  const { archive, main } = await openDeck(bytes);
  const tables = (await slidesOf(archive, main)).flatMap(({ root }) => find(root, 'tbl'));
  const cellsOf = (cells: Element, row: number) =>
    children(cells, 'tc').map((cell, column) => ({
      row,
      column,
      down: Number(attribute(cell, 'rowSpan')),
      across: Number(attribute(cell, 'gridSpan')),
      text: shapeLines(cell).join('\n'),
    }));
  return tables.map((table, at) => gridOf(at, children(table, 'tr').flatMap(cellsOf)));
}
