import type { Bytes } from '../../agent/ports/files.ts';
import type { ReadFile } from '../format.ts';

import { type Block, bylines, contentsOf, contentsTitle, parseMarkdown } from '../markdown/parse.ts';
import { plainText } from '../markdown/print.ts';
import { PackageBuilder, xmlns } from '../package/builder.ts';
import { type Part, targetOfType } from '../package/relationships.ts';
import { child, children, escapeXml, find, inserting, replacing, type Splice } from '../package/xml.ts';
import { arrange, type Content, type Placed } from './arrange.ts';
import { addNotesMaster, blankDeck } from './blank.ts';
import { chooseLayouts, type Layout, type Layouts } from './layouts.ts';
import { openDeck } from './open.ts';
import { DECK_NAMESPACES, deckType, shapeXml, slideNumberXml, treeXml } from './shapes.ts';
import { SlideShapes } from './slide.ts';

interface Topic {
  title: string;
  content: Content[];
  notes: string[];
}

interface Slide {
  layout: Layout;
  title: string;
  subtitles?: string[];
  placed?: Placed[];
  notes?: string[];
}

const NOTES = /^(?:\[notes?\]|(?:speaker )?notes:|(?:발표자 )?노트:)\s*/i;
const FIRST_SLIDE_ID = 256;

function agenda(blocks: Block[]): Topic {
  const headings = contentsOf(blocks);
  const top = headings.filter(({ level }) => headings.every((other) => other.level >= level));
  const content = top.map(
    ({ text }): Content =>
      /^\d/.test(text)
        ? { type: 'paragraph', spans: [{ text }] }
        : { type: 'item', depth: 0, number: undefined, list: top, spans: [{ text }] },
  );
  return { title: contentsTitle(top), content, notes: [] };
}

/** A heading starts a topic. So does a rule or a page break, under the same title. */
function topicsOf(blocks: Block[]): Topic[] {
  const topics: Topic[] = [];
  let open: Topic | undefined;
  const begin = (title: string): Topic => topics[topics.push({ title, content: [], notes: [] }) - 1] as Topic;
  for (const block of blocks) {
    if (block.type === 'heading') open = begin(plainText(block.spans));
    else if ('spans' in block && NOTES.test(plainText(block.spans)))
      (topics.at(-1) ?? begin('')).notes.push(...plainText(block.spans).replace(NOTES, '').split('\n'));
    else if ('spans' in block || block.type === 'table' || block.type === 'image' || block.type === 'chart') {
      open ??= begin(topics.at(-1)?.title ?? '');
      open.content.push(block);
    } else {
      if (block.type === 'contents') topics.push(agenda(blocks));
      open = undefined;
    }
  }
  return topics;
}

function slidesOf({ title, content, notes }: Topic, layouts: Layouts, isFirst: boolean): Slide[] {
  if (content.length === 0) return [{ layout: isFirst ? layouts.cover : layouts.section, title, notes }];
  const pages = arrange(content, layouts.content.body);
  return pages.map((placed, at) => ({
    layout: placed.some(({ type }) => type === 'text') ? layouts.content : layouts.titleOnly,
    title: pages.length > 1 && title ? `${title} (${at + 1}/${pages.length})` : title,
    placed,
    notes: at === 0 ? notes : [],
  }));
}

async function addSlide(
  builder: PackageBuilder,
  slide: Slide,
  layouts: Layouts,
  number: number,
  footer?: string,
): Promise<string> {
  const { layout, title, subtitles = [], placed = [] } = slide;
  const part = builder.add('ppt/slides/slide#.xml', deckType('slide'), '');
  const maker = new SlideShapes(builder, part);
  builder.relate(part, 'slideLayout', layout.part);
  const shapes = layout.title && title ? [maker.lines('Title', layout.title, [title])] : [];
  if (subtitles.length > 0) shapes.push(maker.lines('Subtitle', layout.body ?? layouts.content.body, subtitles));
  const firstText = layouts.content.body.placeholder && placed.find(({ type }) => type === 'text');
  for (const each of placed)
    shapes.push(
      each.type === 'text'
        ? maker.text(each, layouts.content.body, { inPlaceholder: each === firstText, alone: placed.length === 1 })
        : await maker.figure(each),
    );
  if (layout.footer && footer) shapes.push(maker.lines('Footer', { ...layout.footer, sizes: [0] }, [footer]));
  if (layout.number && layout !== layouts.cover)
    shapes.push(
      shapeXml({
        name: 'Number',
        placeholder: layout.number.placeholder,
        text: `<a:bodyPr/>${slideNumberXml(`${number}`)}`,
      }),
    );
  return builder.add(
    part,
    deckType('slide'),
    `<p:sld ${DECK_NAMESPACES}>${treeXml(shapes)}<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sld>`,
  );
}

function addNotes(builder: PackageBuilder, slide: string, master: string, notes: string[]): void {
  const paragraphs = notes
    .map((line) => `<a:p><a:r><a:rPr lang="ko-KR"/><a:t>${escapeXml(line)}</a:t></a:r></a:p>`)
    .join('');
  const shapes = [
    shapeXml({ name: 'Slide', placeholder: 'type="sldImg"' }),
    shapeXml({ name: 'Notes', placeholder: 'type="body" idx="1"', text: `<a:bodyPr/>${paragraphs}` }),
  ];
  const part = builder.add(
    'ppt/notesSlides/notesSlide#.xml',
    deckType('notesSlide'),
    `<p:notes ${DECK_NAMESPACES}>${treeXml(shapes)}</p:notes>`,
  );
  builder.relate(part, 'notesMaster', master);
  builder.relate(part, 'slide', slide);
  builder.relate(slide, 'notesSlide', part);
}

export function slidesFrom(blocks: Block[], layouts: Layouts, opensDeck: boolean): Slide[] {
  return topicsOf(blocks).flatMap((topic, at) => slidesOf(topic, layouts, opensDeck && at === 0));
}

const endOf = ({ root }: Part, ...names: string[]): number =>
  root.children.findLast((each) => names.includes(each.name))?.end ?? root.innerStart;

/** Adds the slides' parts. Returns their entries for the deck's list, and what else must change in its main part. */
export async function addSlideParts(
  builder: PackageBuilder,
  main: Part,
  slides: Slide[],
  { layouts, footer, first, firstId }: { layouts: Layouts; footer?: string; first: number; firstId: number },
): Promise<{ entries: string; splices: Splice[] }> {
  const link = (type: string, part: string) => `${xmlns('p', 'r')} r:id="${builder.relate(main.name, type, part)}"`;
  let notesMaster = targetOfType(main.relationships, 'notesMaster');
  const splices: Splice[] = [];
  if (!notesMaster && slides.some(({ notes }) => notes?.length)) {
    notesMaster = addNotesMaster(builder);
    const listed = `<p:notesMasterIdLst><p:notesMasterId ${link('notesMaster', notesMaster)}/></p:notesMasterIdLst>`;
    const empty = child(main.root, 'notesMasterIdLst');
    splices.push(empty ? replacing(empty, listed) : inserting(endOf(main, 'sldMasterIdLst'), listed));
  }
  let entries = '';
  for (const [at, slide] of slides.entries()) {
    const part = await addSlide(builder, slide, layouts, first + at, footer);
    if (notesMaster && slide.notes?.length) addNotes(builder, part, notesMaster, slide.notes);
    entries += `<p:sldId id="${firstId + at}" ${link('slide', part)}/>`;
  }
  return { entries, splices };
}

/** A template gives its theme, masters and layouts. Its slides are replaced. */
export async function write(markdown: string, readFile: ReadFile): Promise<Bytes> {
  const { about, blocks } = await parseMarkdown(markdown, readFile);
  const { archive, main } = await openDeck(await (about.template ? readFile(about.template) : blankDeck()));
  const builder = new PackageBuilder(archive);
  const layouts = await chooseLayouts(archive, main);
  await builder.unrelate('', 'thumbnail', 'extended-properties');
  await builder.unrelate(main.name, 'slide', 'viewProps', 'commentAuthors', 'authors');
  await builder.sweep();

  const cover = about.title ? [{ layout: layouts.cover, title: about.title, subtitles: bylines(about) }] : [];
  const slides = [...cover, ...slidesFrom(blocks, layouts, !about.title)];
  const footer = [about.header, about.footer].filter(Boolean).join('  |  ');
  const { entries, splices } = await addSlideParts(builder, main, slides, {
    layouts,
    footer,
    first: 1,
    firstId: FIRST_SLIDE_ID,
  });
  // Sections and custom shows name the old slides.
  const { root } = main;
  const sections = find(root, 'sectionLst').flatMap(({ parent }) => parent ?? []);
  archive.splice(main.name, root, [
    ...[...sections, ...children(root, 'sldIdLst'), ...children(root, 'custShowLst')].map((old) => replacing(old, '')),
    ...splices,
    inserting(
      endOf(main, 'sldMasterIdLst', 'notesMasterIdLst', 'handoutMasterIdLst'),
      `<p:sldIdLst>${entries}</p:sldIdLst>`,
    ),
  ]);
  builder.declare(main.name, deckType('presentation.main'));
  return builder.save();
}
