import { COLOURS, columnShares, linesOf } from '../look.ts';
import { parseInline } from '../markdown/inline.ts';
import { plainText, type Span } from '../markdown/print.ts';
import { alignmentsOf, isTotalRow, type Table } from '../markdown/table.ts';
import { attribute, child, type Element } from '../package/xml.ts';
import type { CharacterLook, Shapes } from './shapes.ts';
import { paragraphXml, runXml, sides, tag, units } from './text.ts';

const TABLE_TEXT = 9.5;
const CELL_MARGIN = sides(510, 280);
const WRAPPING = { textWrap: 'TOP_AND_BOTTOM', textFlow: 'BOTH_SIDES', lock: 0, dropcapstyle: 'None' };

/** In points. `page` is a section's `pagePr`. */
export function textArea(page: Element | undefined): { width: number; height: number } {
  const points = (element: Element | undefined, ...names: string[]) =>
    names.reduce((sum, name) => sum + Number(attribute(element, name) ?? 0) / 100, 0);
  const [across, down] =
    attribute(page, 'landscape') === 'NARROWLY' ? (['height', 'width'] as const) : (['width', 'height'] as const);
  const margin = child(page, 'margin');
  return {
    width: points(page, across) - points(margin, 'left', 'right', 'gutter') - 1,
    height: points(page, down) - points(margin, 'top', 'bottom', 'header', 'footer'),
  };
}

/** The shape and the run of a paragraph that holds a table or a picture. */
export const holding = (shapes: Shapes, xml: string) => ({
  shape: shapes.paragraph({ alignment: 'center', after: 6, spacing: 100 }),
  run: tag('hp:run', { charPrIDRef: shapes.character({}) }, `${xml}<hp:t/>`),
});

/** A link keeps its address as text. */
export function runsXml(shapes: Shapes, spans: Span[], look: CharacterLook = {}): string {
  const runs = spans.map(({ text, bold = look.bold, italic, strike, link }) =>
    runXml(shapes.character({ ...look, bold, italic, strike }), link && link !== text ? `${text} (${link})` : text),
  );
  return runs.join('') || runXml(shapes.character(look), '');
}

export const subListXml = (paragraphs: string, vertAlign = 'CENTER'): string =>
  tag(
    'hp:subList',
    {
      id: '',
      textDirection: 'HORIZONTAL',
      lineWrap: 'BREAK',
      vertAlign,
      linkListIDRef: 0,
      linkListNextIDRef: 0,
      textWidth: 0,
      textHeight: 0,
      hasTextRef: 0,
      hasNumRef: 0,
    },
    paragraphs,
  );

/** An object that is treated as a character cannot run over a page's end, so a long table is not. */
function placementXml(width: number, height: number, asCharacter: boolean): string {
  const position = {
    treatAsChar: Number(asCharacter),
    affectLSpacing: 0,
    flowWithText: 1,
    allowOverlap: 0,
    holdAnchorAndSO: 0,
    vertRelTo: 'PARA',
    horzRelTo: 'COLUMN',
    vertAlign: 'TOP',
    horzAlign: 'LEFT',
    vertOffset: 0,
    horzOffset: 0,
  };
  return (
    tag('hp:sz', { width, widthRelTo: 'ABSOLUTE', height, heightRelTo: 'ABSOLUTE', protect: 0 }) +
    tag('hp:pos', position) +
    tag('hp:outMargin', sides(0, 280))
  );
}

export function tableXml(shapes: Shapes, id: number, table: Table, width: number): string {
  const widths = columnShares(table.rows, width / TABLE_TEXT).map((share) => share * width);
  const alignments = alignmentsOf(table);
  const linesIn = (cell: string, at: number) =>
    linesOf(plainText(parseInline(cell)), Math.max(((widths[at] ?? 0) - 10) / TABLE_TEXT, 1));
  const heights = table.rows.map((row) => units(Math.max(...row.map(linesIn)) * TABLE_TEXT * 1.3 + 8));
  const cellXml = (cell: string, rowAddr: number, colAddr: number) => {
    const standsOut = rowAddr === 0 || isTotalRow(table, rowAddr);
    const look = shapes.paragraph({ alignment: rowAddr ? alignments[colAddr] : 'center', spacing: 130 });
    const parts = [
      subListXml(paragraphXml(look, 0, runsXml(shapes, parseInline(cell), { size: TABLE_TEXT, bold: standsOut }))),
      tag('hp:cellAddr', { colAddr, rowAddr }),
      tag('hp:cellSpan', { colSpan: 1, rowSpan: 1 }),
      tag('hp:cellSz', { width: units(widths[colAddr] ?? 0), height: heights[rowAddr] ?? 0 }),
      tag('hp:cellMargin', CELL_MARGIN),
    ];
    const borderFillIDRef = shapes.cell(standsOut ? COLOURS.tint : undefined);
    return tag(
      'hp:tc',
      { name: '', header: Number(rowAddr === 0), hasMargin: 0, protect: 0, editable: 0, dirty: 0, borderFillIDRef },
      parts.join(''),
    );
  };
  const rows = table.rows.map((row, at) =>
    tag('hp:tr', {}, row.map((cell, column) => cellXml(cell, at, column)).join('')),
  );
  const height = heights.reduce((sum, each) => sum + each, 0);
  const about = {
    id,
    zOrder: id,
    numberingType: 'TABLE',
    ...WRAPPING,
    pageBreak: 'CELL',
    repeatHeader: 1,
    rowCnt: rows.length,
    colCnt: widths.length,
    cellSpacing: 0,
    borderFillIDRef: shapes.cell(),
    noAdjust: 0,
  };
  return tag(
    'hp:tbl',
    about,
    placementXml(units(width), height, height < units(250)) + tag('hp:inMargin', CELL_MARGIN) + rows.join(''),
  );
}

/** `natural` and `shown` are the image's own size and its size on the page, in points. */
export function pictureXml(
  id: number,
  item: string,
  natural: { width: number; height: number },
  shown: { width: number; height: number },
): string {
  const [width, height] = [units(shown.width), units(shown.height)];
  const [dimwidth, dimheight] = [units(natural.width), units(natural.height)];
  const identity = { e1: 1, e2: 0, e3: 0, e4: 0, e5: 1, e6: 0 };
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ].map(([x = 0, y = 0], at) => tag(`hc:pt${at}`, { x, y }));
  const parts = [
    tag('hp:offset', { x: 0, y: 0 }),
    tag('hp:orgSz', { width, height }),
    tag('hp:curSz', { width, height }),
    tag('hp:flip', { horizontal: 0, vertical: 0 }),
    tag('hp:rotationInfo', { angle: 0, centerX: width >> 1, centerY: height >> 1, rotateimage: 1 }),
    tag('hp:renderingInfo', {}, ['trans', 'sca', 'rot'].map((name) => tag(`hc:${name}Matrix`, identity)).join('')),
    tag('hp:imgRect', {}, corners.join('')),
    tag('hp:imgClip', { left: 0, right: dimwidth, top: 0, bottom: dimheight }),
    tag('hp:inMargin', sides(0)),
    tag('hp:imgDim', { dimwidth, dimheight }),
    tag('hc:img', { binaryItemIDRef: item, bright: 0, contrast: 0, effect: 'REAL_PIC', alpha: 0 }),
    '<hp:effects/>',
    placementXml(width, height, true),
  ];
  return tag(
    'hp:pic',
    { id, zOrder: id, numberingType: 'PICTURE', ...WRAPPING, href: '', groupLevel: 0, instid: id, reverse: 0 },
    parts.join(''),
  );
}
