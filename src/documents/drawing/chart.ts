import { COLOURS, FONT } from '../look.ts';
import type { Chart } from '../markdown/chart.ts';
import { NAMESPACES, officeType, type PackageBuilder, xmlns } from '../package/builder.ts';
import { escapeXml } from '../package/xml.ts';
import { columnName, quoteSheet } from '../xlsx/address.ts';

/** Where the chart's table stands: its sheet, and the row of its header, from 1. */
interface ChartSource {
  sheet: string;
  headerRow: number;
}

export const flags = (settings: Record<string, string | number>): string =>
  Object.entries(settings)
    .map(([name, value]) => `<c:${name} val="${value}"/>`)
    .join('');

export const solidFill = (colour: string): string => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;

function seriesFill(index: number, themed: boolean): string {
  const slot = index % COLOURS.series.length;
  return themed
    ? `<a:solidFill><a:schemeClr val="accent${slot + 1}"/></a:solidFill>`
    : solidFill(COLOURS.series[slot] ?? '');
}

function cached(kind: 'str' | 'num', reference: string, values: (string | number | undefined)[]): string {
  const points = values.map((value, at) =>
    value === undefined ? '' : `<c:pt idx="${at}"><c:v>${escapeXml(String(value))}</c:v></c:pt>`,
  );
  const cache = `<c:${kind}Cache><c:ptCount val="${values.length}"/>${points.join('')}</c:${kind}Cache>`;
  return `<c:${kind}Ref><c:f>${escapeXml(reference)}</c:f>${cache}</c:${kind}Ref>`;
}

function numberFormat({ percent, series }: Chart): string {
  const whole = series.every(({ values }) => values.every((value = 0) => Number.isInteger(value)));
  return `<c:numFmt formatCode="${percent ? '0.0%' : whole ? '#,##0' : '#,##0.0#'}" sourceLinked="0"/>`;
}

function labels(chart: Chart): string {
  if (!chart.labelled) return '';
  const pie = chart.type === 'pie';
  const shown = {
    showLegendKey: 0,
    showVal: +!pie,
    showCatName: 0,
    showSerName: 0,
    showPercent: +pie,
    showBubbleSize: 0,
  };
  return `<c:dLbls>${pie ? '' : numberFormat(chart)}${flags({ dLblPos: chart.type === 'line' ? 't' : 'outEnd', ...shown })}</c:dLbls>`;
}

function seriesXml(chart: Chart, { sheet, headerRow }: ChartSource, themed: boolean): string {
  const cell = (column: number, row: number) => `$${columnName(column + 1)}$${headerRow + row}`;
  const body = (column: number) => `${quoteSheet(sheet)}!${cell(column, 1)}:${cell(column, chart.categories.length)}`;
  const shape = (index: number) => `<c:spPr>${seriesFill(index, themed)}</c:spPr>`;
  const looks = (index: number) => {
    if (chart.type === 'pie')
      return chart.categories.map((_, at) => `<c:dPt>${flags({ idx: at, bubble3D: 0 })}${shape(at)}</c:dPt>`).join('');
    if (chart.type !== 'line') return shape(index) + flags({ invertIfNegative: 0 });
    const marker = `<c:marker>${flags({ symbol: 'circle', size: 6 })}${shape(index)}</c:marker>`;
    return `<c:spPr><a:ln w="28575">${seriesFill(index, themed)}</a:ln></c:spPr>${marker}`;
  };
  const each = chart.series.map(
    ({ name, column, values }, index) =>
      `<c:ser>${flags({ idx: index, order: index })}<c:tx>${cached('str', `${quoteSheet(sheet)}!${cell(column, 0)}`, [name])}</c:tx>` +
      `${looks(index)}${labels(chart)}<c:cat>${cached('str', body(0), chart.categories)}</c:cat>` +
      `<c:val>${cached('num', body(column), values)}</c:val>${chart.type === 'line' ? flags({ smooth: 0 }) : ''}</c:ser>`,
  );
  return each.join('');
}

function axes(chart: Chart): string {
  const across = chart.type === 'bar';
  const line = `<c:spPr><a:ln w="6350">${solidFill(COLOURS.line)}</a:ln></c:spPr>`;
  const ticks = (place: string) => flags({ majorTickMark: 'none', minorTickMark: 'none', tickLblPos: place });
  // Bars that do not start from zero exaggerate differences.
  const fromZero = chart.type !== 'line' && chart.series.every(({ values }) => values.every((value = 0) => value >= 0));
  return (
    `<c:catAx>${flags({ axId: 1 })}<c:scaling>${flags({ orientation: across ? 'maxMin' : 'minMax' })}</c:scaling>` +
    `${flags({ delete: 0, axPos: across ? 'l' : 'b' })}${ticks('low')}${line}${flags({ crossAx: 2, crosses: 'autoZero' })}</c:catAx>` +
    `<c:valAx>${flags({ axId: 2 })}<c:scaling>${flags({ orientation: 'minMax', ...(fromZero && { min: 0 }) })}</c:scaling>` +
    `${flags({ delete: 0, axPos: across ? 'b' : 'l' })}<c:majorGridlines>${line}</c:majorGridlines>${numberFormat(chart)}` +
    `${ticks('nextTo')}<c:spPr><a:ln><a:noFill/></a:ln></c:spPr>` +
    `${flags({ crossAx: 1, crosses: across ? 'max' : 'autoZero', crossBetween: 'between' })}</c:valAx>`
  );
}

function plotXml(chart: Chart, series: string): string {
  const linked = flags({ axId: 1 }) + flags({ axId: 2 });
  if (chart.type === 'pie')
    return `<c:pieChart>${flags({ varyColors: 1 })}${series}${flags({ firstSliceAng: 0 })}</c:pieChart>`;
  if (chart.type === 'line')
    return `<c:lineChart>${flags({ grouping: 'standard', varyColors: 0 })}${series}${flags({ marker: 1 })}${linked}</c:lineChart>${axes(chart)}`;
  const kind = flags({ barDir: chart.type === 'bar' ? 'bar' : 'col', grouping: 'clustered', varyColors: 0 });
  return `<c:barChart>${kind}${series}${flags({ gapWidth: 70 })}${linked}</c:barChart>${axes(chart)}`;
}

export interface ChartLook {
  /** Of its text, in points. */
  size: number;
  /** Takes its colours and font from the file's theme. */
  themed: boolean;
}

export function chartXml(chart: Chart, source: ChartSource, { size, themed }: ChartLook, tail = ''): string {
  const font = themed ? '' : `${solidFill(COLOURS.text)}<a:latin typeface="${FONT}"/><a:ea typeface="${FONT}"/>`;
  const heading = chart.title ?? (chart.series.length === 1 ? chart.series[0]?.name : undefined);
  const words = `<a:p><a:r><a:rPr sz="${(size + 3) * 100}" b="1">${font}</a:rPr><a:t>${escapeXml(heading ?? '')}</a:t></a:r></a:p>`;
  const title = heading
    ? `<c:title><c:tx><c:rich><a:bodyPr/>${words}</c:rich></c:tx>${flags({ overlay: 0 })}</c:title>`
    : '';
  const legend =
    chart.type === 'pie' || chart.series.length > 1
      ? `<c:legend>${flags({ legendPos: 'b', overlay: 0 })}</c:legend>`
      : '';
  return (
    `<c:chartSpace ${xmlns('c', 'a', 'r')}>${flags({ roundedCorners: 0 })}<c:chart>${title}${flags({ autoTitleDeleted: +!heading })}` +
    `<c:plotArea><c:layout/>${plotXml(chart, seriesXml(chart, source, themed))}</c:plotArea>${legend}` +
    `${flags({ plotVisOnly: 1, dispBlanksAs: 'gap' })}</c:chart><c:spPr>${themed ? '<a:noFill/>' : solidFill('FFFFFF')}<a:ln><a:noFill/></a:ln></c:spPr>` +
    `<c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="${size * 100}">${font}</a:defRPr></a:pPr></a:p></c:txPr>${tail}</c:chartSpace>`
  );
}

export const CHART_TYPE = officeType('drawingml.chart');

export function chartGraphic(builder: PackageBuilder, from: string, part: string): string {
  const chart = `<c:chart ${xmlns('c', 'r')} r:id="${builder.relate(from, 'chart', part)}"/>`;
  return `<a:graphic ${xmlns('a')}><a:graphicData uri="${NAMESPACES.c}">${chart}</a:graphicData></a:graphic>`;
}

/** Adds a chart of a workbook's own cells, and returns the graphic that shows it in the part `from`. */
export function addSheetChart(builder: PackageBuilder, from: string, chart: Chart, source: ChartSource): string {
  const xml = chartXml(chart, source, { size: 10, themed: false });
  return chartGraphic(builder, from, builder.add('xl/charts/chart#.xml', CHART_TYPE, xml));
}
