import { addSheetChart } from '../drawing/chart.ts';
import { addPicture, extentXml, placeXml } from '../drawing/picture.ts';
import { type ChartRequest, plot } from '../markdown/chart.ts';
import { fitted, type Image } from '../markdown/image.ts';
import { officeType, type PackageBuilder, xmlns } from '../package/builder.ts';
import { escapeXml } from '../package/xml.ts';
import type { Sheet } from './cells.ts';
import { showValue } from './show.ts';
import type { CellStyles } from './styles.ts';

export type Figure = { type: 'chart'; chart: ChartRequest } | { type: 'image'; image: Image };

const CHART = { width: 470, height: 260 };
const ROW_POINTS = 13;
/** Under a longer table, a figure would be out of sight, so it goes beside it. */
const LONGEST_TABLE_ABOVE = 25;

function plotSheet(request: ChartRequest, sheet: Sheet, styles: CellStyles) {
  const rows = request.table.rows.map((row, index) => row.map((_, column) => sheet.rows[index + 1]?.[column + 1]));
  const texts = rows.map((row) =>
    row.map((cell) => (cell ? showValue(cell.value, styles.formatOf(cell.style), false) : '')),
  );
  return plot(
    request,
    texts,
    rows.map((row) => row.map((cell) => (typeof cell?.value === 'number' ? cell.value : undefined))),
  );
}

/** Adds a sheet's charts and images, one under another. Returns the element by which the sheet shows them. */
export function addDrawing(
  builder: PackageBuilder,
  sheetPart: string,
  sheet: Sheet,
  figures: Figure[],
  styles: CellStyles,
): string {
  if (figures.length === 0) return '';
  const part = builder.add('xl/drawings/drawing#.xml', officeType('drawing'), '');
  const beside = sheet.rows.length > LONGEST_TABLE_ABOVE;
  const column = beside ? (sheet.rows[1]?.length ?? 0) : 0;
  let row = beside ? 1 : sheet.rows.length;
  const anchors = figures.map((figure, at) => {
    const box = { x: 0, y: 0, ...(figure.type === 'chart' ? CHART : fitted(figure.image, CHART.width, CHART.width)) };
    const names = (description = '') =>
      `<xdr:cNvPr id="${at + 2}" name="Figure ${at + 1}" descr="${escapeXml(description)}"/>`;
    const shape =
      figure.type === 'image'
        ? `<xdr:pic><xdr:nvPicPr>${names(figure.image.description)}<xdr:cNvPicPr/></xdr:nvPicPr>${addPicture(builder, part, figure.image, box, 'xdr')}</xdr:pic>`
        : `<xdr:graphicFrame><xdr:nvGraphicFramePr>${names(figure.chart.title)}<xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr><xdr:xfrm>${placeXml(box)}</xdr:xfrm>` +
          `${addSheetChart(builder, part, plotSheet(figure.chart, sheet, styles), { sheet: sheet.name, headerRow: 1 })}</xdr:graphicFrame>`;
    const from = `<xdr:from><xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from>`;
    row += Math.ceil(box.height / ROW_POINTS) + 1;
    return `<xdr:oneCellAnchor>${from}<xdr:ext ${extentXml(box)}/>${shape}<xdr:clientData/></xdr:oneCellAnchor>`;
  });
  builder.add(part, officeType('drawing'), `<xdr:wsDr ${xmlns('xdr', 'a', 'r')}>${anchors.join('')}</xdr:wsDr>`);
  return `<drawing r:id="${builder.relate(sheetPart, 'drawing', part)}"/>`;
}
