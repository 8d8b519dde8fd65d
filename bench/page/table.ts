import { isMet, type Row, ratioOf, ratioSpread, type Side } from '../driver/report.ts';
import { median, quartiles } from '../driver/statistics.ts';

export const figure = (value: number, digits = 3) => value.toLocaleString('en', { maximumSignificantDigits: digits });

const unitOf = ({ unit }: Row) => (unit === 'count' || unit === 'tokens' ? '' : ` ${unit}`);

function spread(range: number[], digits?: number): string {
  const [low, high] = range.map((value) => figure(value, digits));
  return low === high ? '' : ` (${low}–${high})`;
}

const sideOf = (row: Row, { samples }: Side) => `${figure(median(samples))}${unitOf(row)}${spread(quartiles(samples))}`;

function goalOf(row: Row): string {
  if (!row.goal) return '';
  const bound =
    'ratio' in row.goal ? `ratio ≤ ${figure(row.goal.ratio)}` : `≤ ${figure(row.goal.atMost)}${unitOf(row)}`;
  return `${bound}: ${isMet(row) ? 'met' : '**not met**'}`;
}

function ratioCell(row: Row): string {
  const ratio = ratioOf(row);
  if (ratio === undefined || !Number.isFinite(ratio)) return '';
  return `${figure(ratio)}${spread(ratioSpread(row), 2)}${row.peers ? ` of ${row.against?.name}` : ''}`;
}

const COLUMNS: Record<string, (row: Row) => string> = {
  Work: ({ work }) => work,
  'AX Copilot': (row) => `${row.ours.name === 'AX Copilot' ? '' : `${row.ours.name}: `}${sideOf(row, row.ours)}`,
  Against: (row) =>
    (row.peers ?? (row.against ? [row.against] : [])).map((side) => `${side.name}: ${sideOf(row, side)}`).join('<br>'),
  Ratio: ratioCell,
  Goal: goalOf,
};

/** The rows in Markdown, without the columns that none of them fills. */
export function tableOf(rows: Row[]): string {
  const columns = Object.entries(COLUMNS).filter(([, cellOf]) => rows.some(cellOf));
  const lines = [
    columns.map(([heading]) => heading),
    columns.map(() => '---'),
    ...rows.map((row) => columns.map(([, cellOf]) => cellOf(row).replaceAll('|', '\\|'))),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
