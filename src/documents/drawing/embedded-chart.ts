import type { Chart } from '../markdown/chart.ts';
import { type PackageBuilder, WORKBOOK_TYPE } from '../package/builder.ts';
import { CHART_TYPE, type ChartLook, chartGraphic, chartXml, flags } from './chart.ts';

/** Adds a chart with a workbook of its own, so that "Edit data" works. That holds the plotted columns and no others. */
export async function addEmbeddedChart(
  builder: PackageBuilder,
  from: string,
  chart: Chart,
  look: ChartLook,
): Promise<string> {
  const { writeSheets } = await import('../xlsx/rows.ts');
  const series = chart.series.map((each, at) => ({ ...each, column: at + 1 }));
  const rows = chart.categories.map((category, row) => [category, ...series.map(({ values }) => values[row] ?? null)]);
  const data = await writeSheets([{ name: 'Sheet1', rows: [['', ...series.map(({ name }) => name)], ...rows] }]);
  const folder = from.split('/')[0];
  const part = builder.add(`${folder}/charts/chart#.xml`, CHART_TYPE, '');
  const id = builder.relate(part, 'package', builder.add(`${folder}/embeddings/data#.xlsx`, WORKBOOK_TYPE, data));
  const link = `<c:externalData r:id="${id}">${flags({ autoUpdate: 0 })}</c:externalData>`;
  builder.add(part, CHART_TYPE, chartXml({ ...chart, series }, { sheet: 'Sheet1', headerRow: 1 }, look, link));
  return chartGraphic(builder, from, part);
}
