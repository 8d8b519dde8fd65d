import type { Bytes } from '../../agent/ports/files.ts';
import type { ReadFile } from '../format.ts';
import { A4 } from '../look.ts';
import { bylines, type FrontMatter, parseMarkdown } from '../markdown/parse.ts';
import { PackageBuilder, xmlns } from '../package/builder.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import {
  appending,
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
import { blankDocument, twips, wordType } from './blank.ts';
import { blockXml, type Page, paragraphXml } from './body.ts';
import { styleXml } from './house-styles.ts';
import { Lists } from './lists.ts';
import { openDocx } from './open.ts';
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

function textArea(section: Element | undefined): { width: number; height: number } {
  const points = (holder: string, name: string, otherwise: number) =>
    Number(attribute(child(section, holder), name)) / 20 || otherwise;
  const margins = (...sides: string[]) =>
    sides.reduce((sum, side) => sum + Math.abs(points('pgMar', side, A4.margin)), 0);
  return {
    width: points('pgSz', 'w', A4.width) - margins('left', 'right'),
    height: points('pgSz', 'h', A4.height) - margins('top', 'bottom'),
  };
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
  const [stylesPart] = await relatedParts(archive, main, 'styles');
  if (!body || !stylesPart) throw damaged('the template has no body or no styles');
  await clearTemplate(builder, main);

  const section = child(body, 'sectPr');
  const area = textArea(section);
  const ids = new Map<string, string>();
  const added: string[] = [];
  const style = (name: string) => {
    const known = ids.get(name) ?? styles.idOf(name);
    const id = known ?? name.replace(/(?:^| )(\w)/g, (_, first: string) => first.toUpperCase());
    if (!known) added.push(styleXml(name, id, styles.idOf('Normal'), twips(area.width)));
    ids.set(name, id);
    return id;
  };
  const page: Page = { builder, part: main.name, ...area, lists: await Lists.open(builder, main), style };

  let content = about.title ? paragraphXml(page, 'Title', runXml({ text: about.title })) : '';
  for (const text of bylines(about)) content += paragraphXml(page, 'Subtitle', runXml({ text }));
  for (const index of blocks.keys()) content += await blockXml(page, blocks, index);
  archive.splice(main.name, main.root, [
    replacing(body, withContent(body, (content || '<w:p/>') + sectionXml(page, section, about))),
  ]);
  archive.splice(stylesPart.name, stylesPart.root, [appending(stylesPart.root, added.join(''))]);
  page.lists.save();
  if (blocks.some(({ type }) => type === 'contents')) await updateFieldsOnOpening(builder, main);
  builder.declare(main.name, wordType('document.main'));
  return builder.save();
}
