import type { RunRecord } from './runs.ts';

/** How much a run adds to a rate: above the line, and below it. */
type Share = (run: RunRecord) => [count: number, of: number];

const CLAIMED_DONE: RunRecord['verdict'][] = ['verified', 'unverified', 'failed'];

/** The four rates. docs/insights.md defines each in words. */
const METRICS = {
  loops: ({ looped }) => [Number(looped), 1],
  resumes: ({ resumed, verdict }) => [Number(resumed && verdict !== 'error'), Number(resumed)],
  withoutEvidence: ({ verdict, falseClaim }) => [
    Number(verdict === 'unverified' || falseClaim),
    Number(CLAIMED_DONE.includes(verdict)),
  ],
  checks: ({ checks, checksPassed }) => [checksPassed, checks],
} satisfies Record<string, Share>;
export type Metric = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as Metric[];

export const total = (runs: RunRecord[], amount: (run: RunRecord) => number): number =>
  runs.reduce((sum, run) => sum + amount(run), 0);

export interface Rate {
  count: number;
  of: number;
  /** Unset when nothing was counted, which is not the same as 0. */
  value?: number;
}

export function rateOf(metric: Metric, runs: RunRecord[]): Rate {
  const [count, of] = [0, 1].map((side) => total(runs, (run) => METRICS[metric](run)[side] as number)) as [
    number,
    number,
  ];
  return { count, of, value: of ? count / of : undefined };
}

export const percent = ({ value }: Rate): string => (value === undefined ? '–' : `${Math.round(value * 1000) / 10}%`);

/** The runs that a rate is taken over, those above the line first. */
export const runsBehind = (metric: Metric, runs: RunRecord[]): RunRecord[] =>
  runs
    .filter((run) => METRICS[metric](run)[1] > 0)
    .sort((a, b) => METRICS[metric](b)[0] - METRICS[metric](a)[0] || b.at - a.at);

/** In the user's time zone. */
export const dayOf = (at: number): string => new Date(at).toLocaleDateString('sv');

const DAYS_CHARTED = 45;

export const GROUPINGS = ['time', 'model', 'folder'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** By name, in order. Time goes by day, or by month once the days are too many to chart. */
export function grouped(runs: RunRecord[], by: Grouping): [string, RunRecord[]][] {
  const keys = runs.map((run) => (by === 'time' ? dayOf(run.at) : run[by]));
  const monthly = by === 'time' && new Set(keys).size > DAYS_CHARTED;
  const groups = new Map<string, RunRecord[]>();
  for (const [index, run] of runs.entries()) {
    const key = (keys[index] as string).slice(0, monthly ? 'yyyy-mm'.length : undefined);
    if (!groups.get(key)?.push(run)) groups.set(key, [run]);
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b));
}

/** The commonest first. */
export function repairsByKind(runs: RunRecord[]): [string, number][] {
  const kinds = new Set(runs.flatMap(({ repairs }) => Object.keys(repairs)));
  return [...kinds]
    .map((kind): [string, number] => [kind, total(runs, ({ repairs }) => repairs[kind] ?? 0)])
    .sort(([, a], [, b]) => b - a);
}
