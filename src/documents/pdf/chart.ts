import type { Box } from '../drawing/picture.ts';
import { COLOURS } from '../look.ts';
import type { Chart } from '../markdown/chart.ts';
import type { Pen } from './pen.ts';

const SIZE = 8;
const ROW = 14;

const SMALL = { size: SIZE, alignment: 'center' } as const;

const colourOf = (index: number): string => `#${COLOURS.series[index % COLOURS.series.length]}`;

/** Round marks for an axis that takes in zero and every value. */
function ticksOf(values: number[]): number[] {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
  const rough = (most - least || 1) / 5;
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10) * magnitude;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.floor(most / step) + 2 - first }, (_, at) => (first + at) * step);
}

function drawPie(pen: Pen, { series }: Chart, { x, y, width, height }: Box): void {
  const values = (series[0]?.values ?? []).map((value = 0) => Math.abs(value));
  const total = values.reduce((sum, value) => sum + value, 0);
  const radius = height / 2 - ROW;
  const point = (turn: number, reach: number) =>
    [
      x + width / 2 + reach * Math.sin(turn * 2 * Math.PI),
      y + height / 2 - reach * Math.cos(turn * 2 * Math.PI),
    ] as const;
  let turn = 0;
  for (const [index, value] of values.entries()) {
    if (value === 0) continue;
    const share = value / total;
    const arc = (to: number) => `A ${radius} ${radius} 0 0 1 ${point(to, radius).join(' ')}`;
    pen.pdf
      .path(
        `M ${point(0, 0).join(' ')} L ${point(turn, radius).join(' ')} ${arc(turn + share / 2)} ${arc(turn + share)} Z`,
      )
      .fill(colourOf(index));
    const [labelX, labelY] = point(turn + share / 2, radius + ROW);
    pen.label(`${Math.round(share * 100)}%`, labelX - 20, labelY - ROW / 2, 40, SMALL);
    turn += share;
  }
}

function drawAxes(pen: Pen, { type, categories, series, percent, labelled }: Chart, box: Box): void {
  const { pdf } = pen;
  const across = type === 'bar';
  const print = (value: number) =>
    value.toLocaleString('en-US', { style: percent ? 'percent' : 'decimal', maximumFractionDigits: 2 });
  const ticks = ticksOf(series.flatMap(({ values }) => values.map((value = 0) => value)));
  const gutter =
    Math.min(
      box.width / 3,
      Math.max(...(across ? categories : ticks.map(print)).map((text) => pen.widthOf(text, SIZE))),
    ) + 8;
  const area = {
    x: box.x + gutter,
    y: box.y + ROW / 2,
    width: box.width - gutter - ROW,
    height: box.height - ROW * 1.7,
  };
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  /** `place` counts categories from the start of their axis. */
  const point = (place: number, value: number): [number, number] => {
    const [along, up] = [place / categories.length, (value - low) / (high - low)];
    return across
      ? [area.x + up * area.width, area.y + along * area.height]
      : [area.x + along * area.width, area.y + (1 - up) * area.height];
  };
  const atAxis = (text: string, [x, y]: [number, number], below: boolean, room: number) =>
    below
      ? pen.label(text, x - room / 2, area.y + area.height + 2, room, SMALL)
      : pen.label(text, box.x, y - ROW / 2, gutter - 6, { size: SIZE, alignment: 'right' });

  for (const tick of ticks) {
    pdf
      .moveTo(...point(0, tick))
      .lineTo(...point(categories.length, tick))
      .lineWidth(0.4)
      .stroke(`#${COLOURS.line}`);
    atAxis(print(tick), point(0, tick), across, area.width / ticks.length);
  }
  const every = Math.ceil(categories.length / 14);
  for (const [at, name] of categories.entries())
    if (at % every === 0) atAxis(name, point(at + 0.5, low), !across, (every * area.width) / categories.length - 3);
  for (const [index, { values }] of series.entries())
    for (const [at, value] of values.entries()) {
      if (value === undefined) continue;
      const [thickness, before] = [0.7 / series.length, values[at - 1]];
      const start = at + 0.15 + index * thickness;
      const [x, y] = point(type === 'line' ? at + 0.5 : start + thickness / 2, value);
      if (type !== 'line')
        pdf
          .polygon(point(start, 0), point(start, value), point(start + thickness, value), point(start + thickness, 0))
          .fill(colourOf(index));
      else pdf.circle(x, y, 2.2).fill(colourOf(index));
      if (type === 'line' && before !== undefined)
        pdf
          .moveTo(...point(at - 0.5, before))
          .lineTo(x, y)
          .lineWidth(1.6)
          .stroke(colourOf(index));
      if (!labelled) continue;
      if (across)
        pen.label(print(value), value < 0 ? x - 63 : x + 3, y - ROW / 2, 60, {
          size: SIZE,
          alignment: value < 0 ? 'right' : 'left',
        });
      else pen.label(print(value), x - 30, value < 0 ? y : y - ROW, 60, SMALL);
    }
}

function drawLegend(pen: Pen, names: string[], { x, y, width }: Omit<Box, 'height'>): void {
  const room = Math.min(width / names.length, Math.max(...names.map((name) => pen.widthOf(name, SIZE))) + 26);
  for (const [index, name] of names.entries()) {
    const left = x + (width - room * names.length) / 2 + room * index;
    pen.pdf.rect(left, y + 3.5, 6, 6).fill(colourOf(index));
    pen.label(name, left + 9, y, Math.max(room - 11, 1), { size: SIZE });
  }
}

export function drawChart(pen: Pen, chart: Chart, box: Box): void {
  const names = chart.type === 'pie' ? chart.categories : chart.series.map(({ name }) => name);
  pen.label(chart.title ?? (chart.series.length === 1 ? (chart.series[0]?.name ?? '') : ''), box.x, box.y, box.width, {
    size: 11,
    bold: true,
    alignment: 'center',
  });
  (chart.type === 'pie' ? drawPie : drawAxes)(pen, chart, {
    ...box,
    y: box.y + 24,
    height: box.height - 24 - ROW * 1.5,
  });
  if (names.length > 1) drawLegend(pen, names, { ...box, y: box.y + box.height - ROW });
}
