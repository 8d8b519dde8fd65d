import { parse } from 'yaml';
import { z } from 'zod';
import { Failure } from '../../agent/failure.ts';
import { numberIn } from '../table/amounts.ts';
import { parseInline } from './inline.ts';
import { plainText } from './print.ts';
import { isTotalLabel, type Table, tableAt } from './table.ts';

const HOW =
  'A ```chart block holds `type:` (column, bar, line or pie), and optionally `title:` and `columns: [headers to plot]`. ' +
  'It plots the Markdown table inside it, or else the table above it, with the first column as labels.';

const Settings = z.strictObject({
  type: z.enum(['column', 'bar', 'line', 'pie']).default('column'),
  title: z.coerce.string().optional(),
  columns: z.array(z.coerce.string()).optional(),
});

export type ChartRequest = z.infer<typeof Settings> & { table: Table };

export interface Chart {
  type: ChartRequest['type'];
  title: string | undefined;
  categories: string[];
  /** `column` counts from 0 in the table. */
  series: { name: string; column: number; values: (number | undefined)[] }[];
  /** Whether the values are fractions to be shown as percentages. */
  percent: boolean;
  /** Whether there is room to print each value by its point. */
  labelled: boolean;
}

const MOST_LABELS = 24;
/** How many digits stand side by side across a chart without touching. */
const DIGITS_ACROSS = 70;

const refused = (why: string) => new Failure('bad-arguments', `${why}. ${HOW}`);

export function parseChart(text: string, above: Table | undefined): ChartRequest {
  const start = text.search(/^\s*\|/m);
  const table = start < 0 ? above : tableAt(text.slice(start).trimStart());
  const settings = Settings.safeParse(parse(start < 0 ? text : text.slice(0, start), { logLevel: 'silent' }) ?? {});
  if (!settings.success) throw refused('the chart block is not understood');
  if (!table) throw refused('the chart has no table');
  return { ...settings.data, table };
}

/** A word after the figure, as in `12건` or `3,000천 원`, is its unit. */
const figureOf = (text: string): number | undefined =>
  numberIn(text.replace(/^[€¥£]/, '').replace(/(?<=\d)\s?[가-힣 ]{1,4}$/, ''));

/**
 * Closing total rows, and totals beside their parts, are left out, and percentages never share an axis with amounts.
 * A workbook passes what its cells show and hold, since formulas stand in its Markdown.
 */
export function plot(
  { type, title, columns, table }: ChartRequest,
  texts = table.rows.map((row) => row.map((cell) => plainText(parseInline(cell)))),
  figures = texts.map((row) => row.map(figureOf)),
): Chart {
  const [header = [], ...body] = texts;
  while (body.length > 1 && isTotalLabel(body.at(-1)?.[0] ?? '')) body.pop();
  const unknown = columns?.find((name) => !header.includes(name));
  if (unknown) throw refused(`the chart's table has no column "${unknown}"`);
  const numeric = header
    .map((name, column) => ({ name, column, values: body.map((_, row) => figures[row + 1]?.[column]) }))
    .filter(
      ({ name, column, values }) =>
        column > 0 &&
        values.some(Number.isFinite) &&
        (columns?.includes(name) ??
          values.every((value, row) => value !== undefined || !/\p{L}{2}/u.test(body[row]?.[column] ?? ''))),
    );
  const isPercent = ({ column }: { column: number }) => body.some((row) => row[column]?.endsWith('%'));
  const percent = numeric.every(isPercent);
  const series = numeric.filter((each) => columns || percent || !isPercent(each));
  if (series.length === 0) throw refused("the chart's table has no column of numbers");
  const categories = body.map((row) => row[0] ?? '');
  const isTotal = ({ name }: { name: string }) => !columns && isTotalLabel(name);
  const parts = series.filter((each) => !isTotal(each));
  const shown = type === 'pie' ? [...series.filter(isTotal), ...parts].slice(0, 1) : parts.length > 1 ? parts : series;
  const count = categories.length * shown.length;
  const digits = ({ values }: (typeof shown)[number]) => values.map((value = 0) => `${Math.round(value)}`.length);
  const fits = () => type === 'bar' || type === 'pie' || count * Math.max(...shown.flatMap(digits)) <= DIGITS_ACROSS;
  const labelled = count <= MOST_LABELS && fits() && (type !== 'line' || shown.length === 1);
  return { type, title, categories, series: shown, percent, labelled };
}
