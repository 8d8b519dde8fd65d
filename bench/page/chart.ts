import { createElement as element } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { isMet, type Row, ratioOf, ratioSpread } from '../driver/report.ts';
import { figure } from './table.ts';

const WIDTH = 960;
const PLOT = { left: 480, right: 900, top: 64 };
const LINE = 24;
const TICKS = [0.25, 0.5, 1, 2, 5, 10, 20, 50];
const STYLE = `
svg { font: 13px system-ui, sans-serif; --back: #fff; --text: #1c2030; --rule: #d9dce5; --met: #3b54d6; --missed: #c2570c }
@media (prefers-color-scheme: dark) { svg { --back: #14161c; --text: #e6e8ef; --rule: #363b4a; --met: #8296ff; --missed: #f59e5b } }
text { fill: var(--text) }`;

/** A logarithmic scale, so that half as fast lies as far from level as twice as fast. */
function xOf(times: number): number {
  const [least, most] = [Math.min(...TICKS), Math.max(...TICKS)];
  const share = Math.log(Math.min(most, Math.max(least, times)) / least) / Math.log(most / least);
  return Math.round(PLOT.left + share * (PLOT.right - PLOT.left));
}

const text = (x: number, y: number, words: string, textAnchor = 'start') =>
  element('text', { x, y, textAnchor }, words);

const box = ([one = 0, other = 0]: number[], y: number, height: number, colour: string) =>
  element('rect', { x: Math.min(one, other), y, width: Math.abs(other - one) || 1, height, fill: `var(--${colour})` });

function barOf(row: Row, goal: number, y: number) {
  const times = 1 / (ratioOf(row) ?? 1);
  const ends = ratioSpread(row).map((ratio) => xOf(1 / ratio));
  return [
    text(PLOT.left - 12, y + 12, `${row.work.replaceAll('`', '')} · ${row.against?.name}`, 'end'),
    box([xOf(1), xOf(times)], y + 1, 14, isMet(row) ? 'met' : 'missed'),
    box(ends, y + 8, 1, 'text'),
    box([xOf(1 / goal) - 1, xOf(1 / goal) + 1], y - 2, 20, 'text'),
    text(WIDTH - 12, y + 12, `${figure(times, 2)}×`, 'end'),
  ];
}

/** One bar for each row that has a goal against a peer or a native program. */
export function chartOf(all: Row[]): string {
  const rows = all.flatMap((row) => (row.goal && 'ratio' in row.goal ? [{ row, goal: row.goal.ratio }] : []));
  const height = PLOT.top + rows.length * LINE + 12;
  const chart = element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height },
    element('title', {}, 'AX Copilot against peers and native programs'),
    element('style', {}, STYLE),
    box([0, WIDTH], 0, height, 'back'),
    text(
      12,
      22,
      'Times as fast, or times fewer tokens. Upright mark: the goal. Thin line: the spread. Orange: goal not met.',
    ),
    ...TICKS.flatMap((tick) => [
      text(xOf(tick), PLOT.top - 14, `${tick}×`, 'middle'),
      box([xOf(tick), xOf(tick)], PLOT.top - 8, rows.length * LINE + 8, 'rule'),
    ]),
    ...rows.flatMap(({ row, goal }, index) => barOf(row, goal, PLOT.top + index * LINE)),
  );
  return `${renderToStaticMarkup(chart)}\n`;
}
