import { Failure } from '../../agent/failure.ts';
import { addEmbeddedChart } from '../drawing/embedded-chart.ts';
import { addPicture, extentXml } from '../drawing/picture.ts';
import { COLOURS, columnShares } from '../look.ts';
import { plot } from '../markdown/chart.ts';
import { fitted, type Image } from '../markdown/image.ts';
import { parseInline } from '../markdown/inline.ts';
import { type Block, contentsOf, contentsTitle } from '../markdown/parse.ts';
import { plainText, type Span } from '../markdown/print.ts';
import { alignmentsOf, isTotalRow, type Table } from '../markdown/table.ts';
import { NAMESPACES, type PackageBuilder, xmlns } from '../package/builder.ts';
import { escapeXml } from '../package/xml.ts';
import { twips } from './blank.ts';
import { border, shading } from './house-styles.ts';
import type { Lists } from './lists.ts';
import { WIDEST_TABLE } from './open.ts';
import { FIELD_END, fieldStart, runXml } from './runs.ts';

export interface Page {
  builder: PackageBuilder;
  /** The name of the main part. */
  part: string;
  /** Of the text area, in points. */
  width: number;
  height: number;
  lists: Lists;
  /** The id of the style with this name, which is added if the template lacks it. */
  style(name: string): string;
}

const TABLE_TEXT_POINTS = 9.5;
const bookmark = (index: number): string => `_Toc9${String(index).padStart(8, '0')}`;

export const paragraphXml = (
  page: Pick<Page, 'style'>,
  style: string | undefined,
  content: string,
  properties = '',
): string =>
  `<w:p><w:pPr>${style ? `<w:pStyle w:val="${page.style(style)}"/>` : ''}${properties}</w:pPr>${content}</w:p>`;

function runsXml(page: Page, spans: Span[]): string {
  const linked = (span: Span, link: string) =>
    `<w:hyperlink ${xmlns('r')} r:id="${page.builder.relate(page.part, 'hyperlink', link)}">${runXml(span, page.style('Hyperlink'))}</w:hyperlink>`;
  return spans.map((span) => (span.link ? linked(span, span.link) : runXml(span))).join('');
}

export function tableXml(page: Pick<Page, 'style' | 'width'>, table: Table, runs: (spans: Span[]) => string): string {
  if ((table.rows[0]?.length ?? 0) > WIDEST_TABLE)
    throw new Failure(
      'bad-arguments',
      `a table in Word has at most ${WIDEST_TABLE} columns. Split it, or write an xlsx.`,
    );
  const widths = columnShares(table.rows, page.width / TABLE_TEXT_POINTS).map((share) => twips(share * page.width));
  const alignments = alignmentsOf(table);
  const rows = table.rows.map((row, at) => {
    // A short table stays on one page, and a long one never leaves its header behind.
    const keep = at < (table.rows.length <= 12 ? table.rows.length - 1 : 2) ? '<w:keepNext/>' : '';
    const total = isTotalRow(table, at);
    const cells = row.map((cell, column) => {
      const text = paragraphXml(
        page,
        total ? 'Table Total' : 'Table Text',
        runs(parseInline(cell)),
        `${keep}<w:jc w:val="${at ? alignments[column] : 'center'}"/>`,
      );
      return `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/>${total ? shading(COLOURS.tint) : ''}<w:vAlign w:val="center"/></w:tcPr>${text}</w:tc>`;
    });
    return `<w:tr><w:trPr><w:cantSplit/>${at ? '' : '<w:tblHeader/>'}</w:trPr>${cells.join('')}</w:tr>`;
  });
  return (
    `<w:tbl><w:tblPr><w:tblStyle w:val="${page.style('Report Table')}"/><w:tblW w:w="${twips(page.width)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>` +
    `<w:tblLook w:val="0620"/></w:tblPr><w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('')}</w:tblGrid>${rows.join('')}</w:tbl>` +
    paragraphXml(page, undefined, '', '<w:spacing w:after="0" w:line="180" w:lineRule="exact"/>')
  );
}

function figureXml(
  page: Page,
  id: number,
  size: { width: number; height: number },
  graphic: string,
  caption = '',
): string {
  const about = `<wp:extent ${extentXml(size)}/><wp:docPr id="${id}" name="Figure ${id}" descr="${escapeXml(caption)}"/>`;
  const drawing = `<w:r><w:drawing><wp:inline ${xmlns('wp', 'a', 'r')}>${about}${graphic}</wp:inline></w:drawing></w:r>`;
  const figure = paragraphXml(
    page,
    undefined,
    drawing,
    `${caption && '<w:keepNext/>'}<w:spacing w:line="240" w:lineRule="auto"/><w:jc w:val="center"/>`,
  );
  return figure + (caption && paragraphXml(page, 'caption', runXml({ text: caption })));
}

function imageXml(page: Page, id: number, image: Image): string {
  const size = fitted(image, page.width, page.height * 0.8);
  const picture = addPicture(page.builder, page.part, image, { x: 0, y: 0, ...size }, 'pic');
  const names = `<pic:nvPicPr><pic:cNvPr id="${id}" name="Image ${id}"/><pic:cNvPicPr/></pic:nvPicPr>`;
  const graphic = `<a:graphic><a:graphicData uri="${NAMESPACES.pic}"><pic:pic ${xmlns('pic')}>${names}${picture}</pic:pic></a:graphicData></a:graphic>`;
  return figureXml(page, id, size, graphic, image.description);
}

/** Lists the headings as links. Only Word knows their pages, and adds them when it updates the field on opening. */
function contentsXml(page: Page, blocks: Block[]): string {
  const entries = contentsOf(blocks);
  const lines = entries.map(({ index, level, text }, at) => {
    const link = `<w:hyperlink w:anchor="${bookmark(index)}">${runXml({ text })}</w:hyperlink>`;
    const start = at === 0 ? fieldStart('TOC \\o "1-3" \\h \\z') : '';
    return paragraphXml(page, `toc ${level}`, start + link + (at === entries.length - 1 ? FIELD_END : ''));
  });
  const title = contentsTitle(entries);
  return paragraphXml(page, 'TOC Heading', runXml({ text: title })) + lines.join('');
}

/** Ids of figures start high, clear of those in a template's header. */
const FIRST_FIGURE = 100_000;

export async function blockXml(page: Page, blocks: Block[], index: number): Promise<string> {
  const block = blocks[index] as Block;
  switch (block.type) {
    case 'heading': {
      const marked = `<w:bookmarkStart w:id="${index}" w:name="${bookmark(index)}"/>${runXml({ text: plainText(block.spans) })}<w:bookmarkEnd w:id="${index}"/>`;
      return paragraphXml(page, `heading ${block.level}`, marked);
    }
    case 'paragraph':
    case 'quote':
    case 'code':
    case 'unit':
      return paragraphXml(
        page,
        { paragraph: undefined, quote: 'Quote', code: 'Code', unit: 'Table Unit' }[block.type],
        runsXml(page, block.spans),
      );
    case 'item': {
      const closing = blocks[index + 1]?.type === 'item' ? '' : '<w:spacing w:after="140"/>';
      return paragraphXml(page, 'List Paragraph', runsXml(page, block.spans), page.lists.property(block) + closing);
    }
    case 'table':
      return tableXml(page, block.table, (spans) => runsXml(page, spans));
    case 'image':
      return imageXml(page, FIRST_FIGURE + index, block.image);
    case 'chart': {
      const graphic = await addEmbeddedChart(page.builder, page.part, plot(block.chart), { size: 9, themed: false });
      return figureXml(page, FIRST_FIGURE + index, { width: page.width, height: 230 }, graphic);
    }
    case 'rule':
      return paragraphXml(
        page,
        undefined,
        '',
        `<w:pBdr>${border('bottom')}</w:pBdr><w:spacing w:line="120" w:lineRule="exact"/>`,
      );
    case 'page-break':
      return '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';
    case 'contents':
      return contentsXml(page, blocks);
  }
}
