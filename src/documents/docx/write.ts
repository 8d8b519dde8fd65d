import type { Bytes } from '../../agent/ports/files.ts';
import type { ReadFile } from '../format.ts';
import { bylines, type FrontMatter, parseMarkdown } from '../markdown/parse.ts';
import { PackageBuilder, xmlns } from '../package/builder.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import {
  attribute,
  child,
  type Element,
  inserting,
  outerXml,
  replacing,
  spliced,
  withContent,
} from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { blankDocument, wordType } from './blank.ts';
import { blockXml, type Page, paragraphXml } from './body.ts';
import { Lists } from './lists.ts';
import { openDocx } from './open.ts';
import { styleAdder, textArea } from './page.ts';
import { FIELD_END, fieldStart, runXml } from './runs.ts';

/** What only a template's old body pointed to. */
const OLD_CONTENT = [
  ...['image', 'hyperlink', 'chart', 'chartEx', 'oleObject', 'package', 'aFChunk', 'control', 'people'],
  ...['comments', 'commentsExtended', 'commentsIds', 'commentsExtensible'],
  ...['diagramData', 'diagramLayout', 'diagramQuickStyle', 'diagramColors', 'diagramDrawing'],
];

/** The settings that the schema puts after `updateFields`. */
const LATE_SETTINGS =
  /^(hdrShapeDefaults|footnotePr|endnotePr|compat|docVars|rsids|mathPr|themeFontLang|clrSchemeMapping|decimalSymbol)$/;

async function clearTemplate(builder: PackageBuilder, main: Part): Promise<void> {
  await builder.unrelate('', 'thumbnail');
  await builder.unrelate(main.name, ...OLD_CONTENT);
  await builder.sweep();
  for (const { name, root } of await relatedParts(builder.archive, main, 'footnotes', 'endnotes'))
    builder.archive.splice(
      name,
      root,
      root.children.flatMap((note) => (attribute(note, 'type') ? [] : replacing(note, ''))),
    );
}

async function updateFieldsOnOpening(builder: PackageBuilder, main: Part): Promise<void> {
  const [settings] = await relatedParts(builder.archive, main, 'settings');
  const next = settings?.root.children.find(({ name }) => LATE_SETTINGS.test(name));
  if (settings && next && !child(settings.root, 'updateFields'))
    builder.archive.splice(settings.name, settings.root, [inserting(next.start, '<w:updateFields w:val="true"/>')]);
}

/** A template keeps its own header and footer unless the front matter gives one. A new document numbers its pages. */
function sectionXml(page: Page, section: Element | undefined, about: FrontMatter): string {
  if (!section) return '';
  const number = `${fieldStart('PAGE')}${runXml({ text: '1' })}${FIELD_END}`;
  const margins = {
    header: about.header && runXml({ text: about.header }),
    footer:
      (about.footer || !about.template) && (about.footer ? runXml({ text: `${about.footer}  |  ` }) : '') + number,
  };
  const splices = Object.entries(margins).flatMap(([kind, runs]) => {
    if (!runs) return [];
    const tag = kind === 'header' ? 'w:hdr' : 'w:ftr';
    const part = page.builder.add(
      `word/${kind}#.xml`,
      wordType(kind),
      `<${tag} ${xmlns('w')}>${paragraphXml(page, kind, runs)}</${tag}>`,
    );
    const link = `<w:${kind}Reference ${xmlns('r')} w:type="default" r:id="${page.builder.relate(page.part, kind, part)}"/>`;
    const old = section.children.find(
      (each) => each.name === `${kind}Reference` && attribute(each, 'type') === 'default',
    );
    return [old ? replacing(old, link) : inserting(section.innerStart, link)];
  });
  return section.children.length > 0 ? spliced(section.source, splices, section.start, section.end) : outerXml(section);
}

/** A template gives its styles, page, header and footer. Its body is replaced. */
export async function write(markdown: string, readFile: ReadFile): Promise<Bytes> {
  const { about, blocks } = await parseMarkdown(markdown, readFile);
  const template = await (about.template ? readFile(about.template) : blankDocument(about.orientation === 'landscape'));
  const { archive, main, styles } = await openDocx(template);
  const builder = new PackageBuilder(archive);
  const body = child(main.root, 'body');
  if (!body) throw damaged('the template has no body');
  await clearTemplate(builder, main);

  const section = child(body, 'sectPr');
  const adder = await styleAdder(archive, main, styles, section);
  const page: Page = {
    builder,
    part: main.name,
    ...textArea(section),
    lists: await Lists.open(builder, main),
    style: adder.style,
  };

  let content = about.title ? paragraphXml(page, 'Title', runXml({ text: about.title })) : '';
  for (const text of bylines(about)) content += paragraphXml(page, 'Subtitle', runXml({ text }));
  for (const index of blocks.keys()) content += await blockXml(page, blocks, index);
  archive.splice(main.name, main.root, [
    replacing(body, withContent(body, (content || '<w:p/>') + sectionXml(page, section, about))),
  ]);
  adder.save();
  page.lists.save();
  if (blocks.some(({ type }) => type === 'contents')) await updateFieldsOnOpening(builder, main);
  builder.declare(main.name, wordType('document.main'));
  return builder.save();
}
