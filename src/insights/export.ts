import { Verdict } from '../agent/log/records.ts';
import {
  dayOf,
  GROUPINGS,
  type Grouping,
  grouped,
  METRIC_NAMES,
  type Metric,
  percent,
  rateOf,
  repairsByKind,
  total,
} from './metrics.ts';
import type { RunRecord } from './runs.ts';
import { table } from './table.ts';

/** The report's words, in the user's language. */
export interface ReportWords {
  reportTitle: string;
  metrics: Record<Metric, { name: string; definition: string }>;
  groupings: Record<Grouping, string>;
  verdicts: Record<Verdict, string>;
  headings: Record<'rates' | 'verdicts' | 'repairs' | 'attention', string>;
  columns: Record<'rate' | 'count' | 'definition' | 'runs' | 'tokens' | 'seconds' | 'prompt', string>;
}

const MOST_LISTED = 20;

export const tokensOf = (run: RunRecord): number => run.inputTokens + run.outputTokens;

/** The analysis report, in the template that docs/insights.md shows. */
export function reportOf(
  runs: RunRecord[],
  { reportTitle, metrics, groupings, verdicts, headings, columns }: ReportWords,
): string {
  const days = runs.map(({ at }) => dayOf(at)).sort();
  const rates = METRIC_NAMES.map((metric) => {
    const rate = rateOf(metric, runs);
    return [metrics[metric].name, percent(rate), `${rate.count} / ${rate.of}`, metrics[metric].definition];
  });
  const breakdown = (by: Grouping) =>
    table(
      ['', columns.runs, ...METRIC_NAMES.map((metric) => metrics[metric].name), columns.tokens, columns.seconds],
      grouped(runs, by).map(([name, group]) => [
        name,
        group.length,
        ...METRIC_NAMES.map((metric) => percent(rateOf(metric, group))),
        total(group, tokensOf),
        Math.round(total(group, ({ workMs }) => workMs) / 1000),
      ]),
    );
  const byVerdict = Verdict.options.map((verdict) => [
    verdicts[verdict],
    runs.filter((run) => run.verdict === verdict).length,
  ]);
  const troubled = runs
    .filter(({ verdict }) => ['failed', 'stuck', 'error'].includes(verdict))
    .sort((a, b) => b.at - a.at);
  const attention = troubled
    .slice(0, MOST_LISTED)
    .map((run) => [dayOf(run.at), verdicts[run.verdict], run.folder, run.model, run.prompt]);
  const sections = [
    [headings.rates, table(['', columns.rate, columns.count, columns.definition], rates)],
    [headings.verdicts, table(['', columns.runs], byVerdict)],
    ...GROUPINGS.map((by) => [groupings[by], breakdown(by)]),
    [headings.repairs, table(['', columns.count], repairsByKind(runs))],
    [headings.attention, table(['', '', '', '', columns.prompt], attention)],
  ];
  const body = sections.map(([heading, content]) => `## ${heading}\n\n${content}\n`).join('\n');
  return `# ${reportTitle}\n\n${days[0] ?? ''} – ${days.at(-1) ?? ''} · ${columns.runs}: ${runs.length}\n\n${body}`;
}

const COLUMNS = [
  'session',
  'folder',
  'model',
  'prompt',
  'verdict',
  'looped',
  'resumed',
  'falseClaim',
  'checks',
  'checksPassed',
  'requests',
  'inputTokens',
  'outputTokens',
  'workMs',
] as const;

/** A spreadsheet would take text that starts with one of these signs for a formula. */
const field = (value: string | number | boolean): string =>
  typeof value === 'string' ? `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"` : String(Number(value));

/** One row a run, with the byte-order mark without which Korean Excel misreads UTF-8. */
export function csvOf(runs: RunRecord[]): string {
  const rows = runs.map((run) =>
    [
      new Date(run.at).toISOString(),
      ...COLUMNS.map((column) => run[column]),
      Object.values(run.repairs).reduce((a, b) => a + b, 0),
    ].map(field),
  );
  return `\uFEFF${[['started', ...COLUMNS, 'repairs'], ...rows].map((row) => `${row.join(',')}\r\n`).join('')}`;
}
