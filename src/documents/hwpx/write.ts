import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { ReadFile } from '../format.ts';
import { COLOURS } from '../look.ts';
import { fitted } from '../markdown/image.ts';
import { type Block, bylines, contentsOf, contentsTitle, type FrontMatter, parseMarkdown } from '../markdown/parse.ts';
import { plainText, type Span } from '../markdown/print.ts';
import type { Archive } from '../package/archive.ts';
import {
  appending,
  attribute,
  child,
  children,
  type Element,
  find,
  outerXml,
  replacing,
  startTag,
  withAttribute,
  withContent,
} from '../package/xml.ts';
import { blankHwpx } from './blank.ts';
import { holding, pictureXml, runsXml, subListXml, tableXml, textArea } from './objects.ts';
import { HEADER, openHwpx, PACKAGE } from './open.ts';
import { type CharacterLook, type ParagraphLook, Shapes } from './shapes.ts';
import { paragraphXml, runXml, tag } from './text.ts';

const HEADINGS = [15, 12.5, 11];
const BULLETS = ['•', '-', '·'];
const MUTED = { size: 9, colour: COLOURS.muted };
/** Ids of objects start high, clear of those in a template's header. */
const FIRST_OBJECT = 1000;

/** Turns blocks into the paragraphs of one section. */
class Body {
  readonly paragraphs: string[] = [];
  /** Entries for the package's manifest. */
  readonly items: string[] = [];
  readonly #archive: Archive;
  readonly #shapes: Shapes;
  readonly #area: { width: number; height: number };
  #newPage = false;

  constructor(archive: Archive, shapes: Shapes, page: Element | undefined) {
    this.#archive = archive;
    this.#shapes = shapes;
    this.#area = textArea(page);
  }

  #push(shape: string | number, style: string | number, runs: string): void {
    this.paragraphs.push(paragraphXml(shape, style, runs, this.#newPage));
    this.#newPage = false;
  }

  text(spans: Span[], paragraph: ParagraphLook = {}, character: CharacterLook = {}): void {
    this.#push(this.#shapes.paragraph({ after: 5, ...paragraph }), 0, runsXml(this.#shapes, spans, character));
  }

  heading(name: string, text: string, size: number, look: ParagraphLook): void {
    const style = this.#shapes.style(
      name,
      { keepWithNext: true, ...look },
      { size, bold: true, colour: COLOURS.heading },
    );
    this.#push(style.paragraph, style.id, runXml(style.character, text));
  }

  #object(xml: string): void {
    const { shape, run } = holding(this.#shapes, xml);
    this.#push(shape, 0, run);
  }

  #contents(blocks: Block[]): void {
    const entries = contentsOf(blocks);
    this.text([{ text: contentsTitle(entries), bold: true }], { before: 14 }, { colour: COLOURS.heading });
    for (const { level, text } of entries) this.text([{ text }], { left: 14 * (level - 1), after: 0 });
  }

  block(blocks: Block[], index: number): void {
    const block = blocks[index] as Block;
    const id = FIRST_OBJECT + index;
    if (block.type === 'heading')
      this.heading(`제목 ${block.level}`, plainText(block.spans), HEADINGS[block.level - 1] ?? 10.5, {
        before: block.level === 1 ? 14 : 9,
        after: 3,
      });
    else if (block.type === 'item') {
      const mark = block.number === undefined ? BULLETS[block.depth % BULLETS.length] : `${block.number}.`;
      this.text([{ text: `${mark} ` }, ...block.spans], {
        left: 8 + 14 * block.depth,
        hanging: this.#shapes.bodySize * 1.2,
        after: 2,
      });
    } else if (block.type === 'unit')
      this.text(block.spans, { alignment: 'right', after: 0, keepWithNext: true }, MUTED);
    else if ('spans' in block)
      this.text(
        block.spans,
        block.type === 'paragraph' ? {} : { left: 14, before: 4 },
        block.type === 'quote' ? { colour: COLOURS.series[0] } : {},
      );
    else if (block.type === 'table') this.#object(tableXml(this.#shapes, id, block.table, this.#area.width));
    else if (block.type === 'image') {
      const { image } = block;
      const href = this.#archive.freeName(
        (number) => `BinData/picture${id}n${number}.${image.type === 'png' ? 'png' : 'jpg'}`,
      );
      const item = href.replace(/^.*\/|\..*$/g, '');
      this.#archive.put(href, image.bytes);
      this.items.push(tag('opf:item', { id: item, href, 'media-type': `image/${image.type}`, isEmbeded: 1 }));
      this.#object(pictureXml(id, item, image, fitted(image, this.#area.width, this.#area.height * 0.8)));
      if (image.description) this.text([{ text: image.description }], { alignment: 'center' }, MUTED);
    } else if (block.type === 'chart')
      throw new Failure('bad-arguments', 'an hwpx cannot hold a chart. Give its table, or an image of it.');
    else if (block.type === 'contents') this.#contents(blocks);
    else if (block.type === 'page-break') this.#newPage = true;
    else this.text([]);
  }
}

/** What sets up the pages, from the template's first paragraph, with the header and footer that the front matter gives. */
function pageSetup(first: Element | undefined, about: FrontMatter, shapes: Shapes): string {
  const keeps = (control: Element) =>
    control.children.every(
      ({ name }) =>
        /^(colPr|pageNum|pageHiding|newNum)$/.test(name) || ((name === 'header' || name === 'footer') && !about[name]),
    );
  const kept = children(first, 'run').flatMap((run) =>
    run.children.filter((each) => each.name === 'secPr' || (each.name === 'ctrl' && keeps(each))),
  );
  const margins = (['header', 'footer'] as const).map((name, id) => {
    const text = about[name];
    const paragraph =
      text && paragraphXml(shapes.paragraph({ alignment: 'right' }), 0, runsXml(shapes, [{ text }], MUTED));
    return paragraph
      ? tag(
          'hp:ctrl',
          {},
          tag(`hp:${name}`, { id: id + 1, applyPageType: 'BOTH' }, subListXml(paragraph, id ? 'BOTTOM' : 'TOP')),
        )
      : '';
  });
  return tag('hp:run', { charPrIDRef: shapes.character({}) }, kept.map(outerXml).join('') + margins.join(''));
}

/** Drops what belonged to the template's old text: its further sections, its pictures and its previews. */
async function updatePackage(archive: Archive, section: string, added: string[]): Promise<void> {
  const root = await archive.xml(PACKAGE);
  const inUse = (
    await Promise.all(
      archive.names
        .filter((name) => name === section || /(header|masterpage\d+)\.xml$/.test(name))
        .map((name) => archive.text(name)),
    )
  ).join('');
  const dropped = find(root, 'item').filter((item) => {
    const href = attribute(item, 'href') ?? '';
    return href.startsWith('BinData/')
      ? !inUse.includes(`IDRef="${attribute(item, 'id')}"`)
      : /section\d+\.xml$/.test(href) && href !== section;
  });
  const references = find(root, 'itemref').filter((each) =>
    dropped.some((item) => attribute(item, 'id') === attribute(each, 'idref')),
  );
  const listed = added.map((item) => appending(child(root, 'manifest') ?? root, item));
  archive.splice(PACKAGE, root, [...[...dropped, ...references].map((each) => replacing(each, '')), ...listed]);
  for (const item of dropped) archive.remove(attribute(item, 'href') ?? '');
  for (const name of archive.names) {
    if (name.startsWith('Preview/') && name.endsWith('.txt')) archive.put(name, '');
    else if (name.startsWith('Preview/') || name.startsWith('Chart/')) archive.remove(name);
  }
}

/** A template gives its page, fonts, header and footer. Its text is replaced. */
export async function write(markdown: string, readFile: ReadFile): Promise<Bytes> {
  const { about, blocks } = await parseMarkdown(markdown, readFile);
  const { archive, header, sections } = await openHwpx(
    about.template ? await readFile(about.template) : blankHwpx(about.orientation === 'landscape'),
  );
  const [{ name, root }] = sections as [(typeof sections)[number]];
  const shapes = new Shapes(header);
  const body = new Body(archive, shapes, find(root, 'pagePr')[0]);
  if (about.title) body.heading('제목', about.title, 22, { alignment: 'center', after: 4 });
  for (const text of bylines(about))
    body.text([{ text }], { alignment: 'center', after: 2 }, { colour: COLOURS.muted });
  for (const index of blocks.keys()) body.block(blocks, index);
  if (body.paragraphs.length === 0) body.text([]);

  const setup = pageSetup(child(root, 'p'), about, shapes);
  archive.splice(name, root, [
    replacing(
      root,
      withContent(
        root,
        body.paragraphs.join('').replace('>', () => `>${setup}`),
      ),
    ),
  ]);
  archive.splice(HEADER, header, [
    { start: header.start, end: header.innerStart, text: withAttribute(startTag(header), 'secCnt', 1) },
    ...shapes.splices(),
  ]);
  await updatePackage(archive, name, body.items);
  return archive.save();
}
