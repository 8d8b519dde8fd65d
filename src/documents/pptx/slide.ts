import { solidFill } from '../drawing/chart.ts';
import { addEmbeddedChart } from '../drawing/embedded-chart.ts';
import { addPicture, type Box, emu, placeXml } from '../drawing/picture.ts';
import { COLOURS, linesOf } from '../look.ts';
import { plot } from '../markdown/chart.ts';
import { fitted } from '../markdown/image.ts';
import { parseInline } from '../markdown/inline.ts';
import type { TextBlock } from '../markdown/parse.ts';
import type { Span } from '../markdown/print.ts';
import { alignmentsOf, isTotalRow } from '../markdown/table.ts';
import { NAMESPACES, type PackageBuilder } from '../package/builder.ts';
import { escapeXml } from '../package/xml.ts';
import { INSETS, LINE_HEIGHT, levelOf, type Placed, sizeOf } from './arrange.ts';
import type { Slot } from './layouts.ts';
import { namesXml, shapeXml, themeFill } from './shapes.ts';

const SMALLEST_TITLE = 12;
/** The highest number from which the schema lets a list count. */
const LAST_NUMBER = 32_767;
const ALIGNMENTS = { left: 'l', center: 'ctr', right: 'r' };
const FITTING_BODY = '<a:bodyPr wrap="square"><a:normAutofit/></a:bodyPr>';

/** Makes the shapes of one slide, and adds the parts that they need. */
export class SlideShapes {
  readonly #builder: PackageBuilder;
  readonly #part: string;

  constructor(builder: PackageBuilder, part: string) {
    this.#builder = builder;
    this.#part = part;
  }

  #runs(spans: Span[], size?: number, fill = ''): string {
    const runs = spans.map(({ text, bold, italic, strike, code, link }) => {
      const marks = [size && `sz="${size * 100}"`, bold && 'b="1"', italic && 'i="1"', strike && 'strike="sngStrike"']
        .filter(Boolean)
        .join(' ');
      const target = link ? `<a:hlinkClick r:id="${this.#builder.relate(this.#part, 'hyperlink', link)}"/>` : '';
      const look = `<a:rPr lang="ko-KR" altLang="en-US" ${marks}>${fill}${code ? '<a:latin typeface="Consolas"/>' : ''}${target}</a:rPr>`;
      return text
        .split('\n')
        .map((line) => line && `<a:r>${look}<a:t>${escapeXml(line)}</a:t></a:r>`)
        .join(`<a:br>${look}</a:br>`);
    });
    return runs.join('') + (size ? `<a:endParaRPr sz="${size * 100}"/>` : '');
  }

  /** Lines in a placeholder, made smaller if they would not fit it. */
  lines(name: string, { placeholder, box, sizes: [own = 18] }: Slot, lines: string[]): string {
    const heightAt = (size: number) =>
      linesOf(lines.join('\n'), (box.width - INSETS.across) / size) * size * LINE_HEIGHT;
    let size = own;
    while (size > SMALLEST_TITLE && heightAt(size) > box.height - INSETS.down) size = Math.ceil(size) - 1;
    const paragraphs = lines.map(
      (text) => `<a:p>${this.#runs([{ text }], size === own && placeholder ? undefined : size)}</a:p>`,
    );
    return shapeXml({
      name,
      placeholder,
      box: placeholder ? undefined : box,
      text: `<a:bodyPr/>${paragraphs.join('')}`,
    });
  }

  #paragraph(block: TextBlock, blocks: TextBlock[], size: number | undefined, inPlaceholder: boolean): string {
    const level = levelOf(block);
    const hanging = (indent: number, bullet: string) =>
      `<a:pPr marL="${emu(24 * level + indent)}" lvl="${level}" indent="${emu(-indent)}">${bullet}</a:pPr>`;
    let properties = '<a:pPr marL="0" indent="0"><a:buNone/></a:pPr>';
    if (block.type === 'unit') properties = '<a:pPr marL="0" indent="0" algn="r"><a:buNone/></a:pPr>';
    else if (block.type === 'item' && block.number !== undefined) {
      const [first] = blocks.flatMap((each) => (each.type === 'item' && each.list === block.list ? each : []));
      properties = hanging(
        32,
        `<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod" startAt="${Math.min(first?.number || 1, LAST_NUMBER)}"/>`,
      );
    } else if (block.type === 'item')
      properties = inPlaceholder
        ? `<a:pPr lvl="${level}"/>`
        : hanging(24, '<a:buFont typeface="Arial"/><a:buChar char="•"/>');
    return `<a:p>${properties}${this.#runs(block.spans, size, block.type === 'quote' ? themeFill('accent1') : '')}</a:p>`;
  }

  /** Text goes in the layout's placeholder if it is given, so that it follows the template and shows in the outline. */
  text(
    { blocks, scale, box }: Placed & { type: 'text' },
    body: Slot,
    { inPlaceholder, alone }: { inPlaceholder: boolean; alone: boolean },
  ): string {
    const paragraphs = blocks.map((block) => {
      const inherits = inPlaceholder && scale === 1 && block.type !== 'code' && block.type !== 'unit';
      return this.#paragraph(block, blocks, inherits ? undefined : sizeOf(block, body.sizes, scale), inPlaceholder);
    });
    return shapeXml({
      name: 'Text',
      placeholder: inPlaceholder ? body.placeholder : undefined,
      box: alone && inPlaceholder ? undefined : box,
      text: FITTING_BODY + paragraphs.join(''),
    });
  }

  #frame(name: string, box: Box, graphic: string): string {
    return `<p:graphicFrame><p:nvGraphicFramePr>${namesXml(name)}<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>${placeXml(box)}</p:xfrm>${graphic}</p:graphicFrame>`;
  }

  #table({ table, rows, widths, heights, size, box }: Placed & { type: 'table' }): string {
    const alignments = alignmentsOf(table);
    const borders = ['L', 'R', 'T', 'B']
      .map((side) => `<a:ln${side} w="9525">${solidFill(COLOURS.line)}</a:ln${side}>`)
      .join('');
    const rowXml = (row: number) => {
      const cells = table.rows[row] ?? [];
      const fill = row === 0 ? themeFill('tx2') : isTotalRow(table, row) ? themeFill('bg2') : '<a:noFill/>';
      const cellXml = (cell: string, at: number) => {
        const runs = row
          ? this.#runs(parseInline(cell, { bold: isTotalRow(table, row) }), size)
          : this.#runs(parseInline(cell, { bold: true }), size, themeFill('bg1'));
        const paragraph = `<a:p><a:pPr algn="${ALIGNMENTS[row ? (alignments[at] ?? 'left') : 'center']}"/>${runs}</a:p>`;
        return `<a:tc><a:txBody><a:bodyPr/>${paragraph}</a:txBody><a:tcPr anchor="ctr">${borders}${fill}</a:tcPr></a:tc>`;
      };
      return `<a:tr h="${emu(heights[row] ?? 0)}">${cells.map(cellXml).join('')}</a:tr>`;
    };
    const grid = widths.map((width) => `<a:gridCol w="${emu(width)}"/>`).join('');
    const xml = `<a:tbl><a:tblPr firstRow="1"/><a:tblGrid>${grid}</a:tblGrid>${rows.map(rowXml).join('')}</a:tbl>`;
    return this.#frame(
      'Table',
      box,
      `<a:graphic><a:graphicData uri="${NAMESPACES.table}">${xml}</a:graphicData></a:graphic>`,
    );
  }

  async figure(placed: Exclude<Placed, { type: 'text' }>): Promise<string> {
    if (placed.type === 'table') return this.#table(placed);
    const { box } = placed;
    if (placed.type === 'chart')
      return this.#frame(
        'Chart',
        box,
        await addEmbeddedChart(this.#builder, this.#part, plot(placed.chart), { size: 13, themed: true }),
      );
    const size = fitted(placed.image, box.width, box.height, 2);
    const centred = { x: box.x + (box.width - size.width) / 2, y: box.y + (box.height - size.height) / 2, ...size };
    const names = namesXml('Image', ` descr="${escapeXml(placed.image.description)}"`);
    return `<p:pic><p:nvPicPr>${names}<p:cNvPicPr/><p:nvPr/></p:nvPicPr>${addPicture(this.#builder, this.#part, placed.image, centred, 'p')}</p:pic>`;
  }
}
