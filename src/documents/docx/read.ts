import type { Bytes } from '../../agent/ports/files.ts';
import { graphicsIn, printPicture, readGraphics } from '../drawing/read.ts';
import { labelled, plainText, printBlocks, printSpans, printTable, type Span } from '../markdown/print.ts';
import { type Part, relatedParts, targetOfId, targetOfType } from '../package/relationships.ts';
import { attribute, child, type Element, find, textOf } from '../package/xml.ts';
import { Numbering } from './numbering.ts';
import { CHARACTERS, columnsOf, openDocx, STORIES } from './open.ts';
import { type Styles, settingOf } from './styles.ts';

interface Story {
  part: Part;
  styles: Styles;
  numbering: Numbering;
  graphics: Map<string, string>;
}

/** A paragraph's own text, and the text boxes and charts that are anchored in it. */
interface Gathered {
  spans: Span[];
  anchored: string[];
}

const NOTE_MARKS: Record<string, string> = { footnote: '', endnote: 'end', comment: 'comment' };

const noteMark = (kind: string, note: Element): string => `[^${NOTE_MARKS[kind]}${attribute(note, 'id')}]`;

function isOn(properties: Element | undefined, name: string): boolean {
  const toggle = child(properties, name);
  return toggle !== undefined && !/^(0|false|off)$/.test(attribute(toggle, 'val') ?? '');
}

function gatherDrawing(drawing: Element, story: Story, into: Gathered): void {
  for (const box of find(drawing, 'txbxContent')) into.anchored.push(...blocksOf(box, story));
  for (const art of find(drawing, 'textpath')) into.anchored.push(attribute(art, 'string') ?? '');
  into.anchored.push(...graphicsIn(drawing, story.graphics));
  if (find(drawing, 'pic', 'imagedata').length > 0) into.spans.push({ text: printPicture(find(drawing, 'docPr')[0]) });
}

function gather(parent: Element, style: Omit<Span, 'text'>, story: Story, into: Gathered): void {
  for (const element of parent.children) {
    switch (element.name) {
      case 'pPr':
      case 'rPr':
      case 'sdtPr':
      case 'Fallback':
        break;
      case 't':
      case 'delText':
        into.spans.push({ ...style, text: textOf(element) });
        break;
      case 'r': {
        const own = child(element, 'rPr');
        const marks = { bold: isOn(own, 'b'), italic: isOn(own, 'i'), strike: isOn(own, 'strike') };
        gather(element, { ...style, ...marks }, story, into);
        break;
      }
      case 'hyperlink':
        gather(element, { link: targetOfId(story.part.relationships, attribute(element, ':id')) }, story, into);
        break;
      case 'ins':
      case 'moveTo':
      case 'del':
      case 'moveFrom': {
        if (element.children.every(({ name }) => name === 'rPr')) break;
        const mark = element.name === 'ins' || element.name === 'moveTo' ? '++' : '--';
        into.spans.push({ text: `{${mark}` });
        gather(element, style, story, into);
        into.spans.push({ text: `${mark}}` });
        break;
      }
      case 'footnoteReference':
      case 'endnoteReference':
      case 'commentReference':
        into.spans.push({ text: noteMark(element.name.replace('Reference', ''), element) });
        break;
      case 'sym':
        into.spans.push({ text: String.fromCharCode(Number.parseInt(attribute(element, 'char') ?? '20', 16)) });
        break;
      case 'checkBox':
        into.spans.push({ text: isOn(element, child(element, 'checked') ? 'checked' : 'default') ? '☒' : '☐' });
        break;
      case 'ddList': {
        const chosen = find(element, 'listEntry')[Number(settingOf(element, 'result') ?? 0)];
        into.spans.push({ text: settingOf(chosen) ?? '' });
        break;
      }
      case 'drawing':
      case 'pict':
      case 'object':
        gatherDrawing(element, story, into);
        break;
      default: {
        const text = CHARACTERS[element.name];
        if (text) into.spans.push({ text });
        else gather(element, style, story, into);
      }
    }
  }
}

function paragraphBlocks(paragraph: Element, story: Story): string[] {
  const { styles, numbering } = story;
  const gathered: Gathered = { spans: [], anchored: [] };
  gather(paragraph, {}, story, gathered);
  const heading = styles.headingLevel(paragraph);
  const list = styles.property(paragraph, 'numPr', 'numId');
  const depth = list ? Math.min(Math.abs(Number(styles.property(paragraph, 'numPr', 'ilvl'))) || 0, 8) : 0;
  const label = list && numbering.next(list, depth);
  const words = (heading ? plainText(gathered.spans).replaceAll('\n', ' ') : printSpans(gathered.spans)).trim();
  const lead = heading ? `${'#'.repeat(heading)} ` : label ? '   '.repeat(depth) : '';
  return [words && `${lead}${label ? `${label} ` : ''}${words}`, ...gathered.anchored];
}

function tableBlock(table: Element, story: Story): string {
  const printCell = (cell?: Element) => cell && blocksOf(cell, story).filter(Boolean).join('\n');
  return printTable(find(table, 'tr').map((row) => columnsOf(row).map(printCell)));
}

function blocksOf(container: Element, story: Story): string[] {
  return find(container, 'p', 'tbl', 'altChunk').flatMap((block) => {
    if (block.name === 'altChunk') return '[Content in another format, not shown. Save the file in Word to read it.]';
    return block.name === 'p' ? paragraphBlocks(block, story) : tableBlock(block, story);
  });
}

function storyBlocks(story: Story): string[] {
  const { root } = story.part;
  if (root.name === 'document') return blocksOf(root, story);
  if (root.name === 'hdr' || root.name === 'ftr')
    return [labelled(root.name === 'hdr' ? 'Header' : 'Footer', blocksOf(root, story))];
  return root.children.map((note) => {
    const text = blocksOf(note, story).filter(Boolean).join(' ');
    const author = attribute(note, 'author');
    return text && `${noteMark(note.name, note)}: ${author ? `(${author}) ` : ''}${text}`;
  });
}

/** The body, then headers, footers, notes and comments. Tracked changes show as `{++added++}` and `{--removed--}`. */
export async function read(bytes: Bytes): Promise<string> {
  const { archive, main, styles } = await openDocx(bytes);
  const numbering = new Numbering(await archive.optionalXml(targetOfType(main.relationships, 'numbering')));
  const tell = async (part: Part) =>
    storyBlocks({ part, styles, numbering, graphics: await readGraphics(archive, part) });
  const body = await tell(main);
  const others = new Set<string>();
  for (const type of STORIES)
    for (const part of await relatedParts(archive, main, type)) for (const block of await tell(part)) others.add(block);
  return printBlocks([...body, ...others]);
}
