import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, quartiles } from './statistics.ts';

/** Every sample of one side of a comparison, so that the page can give their spread. */
export interface Side {
  name: string;
  samples: number[];
}

export const side = (name: string, samples: number[] = []): Side => ({ name, samples });

/** One measured piece of work. Less is always better. */
export interface Row {
  /** What was done, as the performance page will name it. */
  work: string;
  unit: 'ms' | 'KB' | 'MB' | 'tokens' | 'count';
  /** `name` is the interface (`screen`, `window.ax`) or the size of the input. */
  ours: Side;
  /** A peer, a native program, or the same work on a smaller input. */
  against?: Side;
  /** Every peer that did the same work, `against` among them. */
  peers?: Side[];
  /** A bound on our median as a multiple of `against`'s (0.5 is twice as fast), or in the row's unit. */
  goal?: { ratio: number } | { atMost: number };
}

const RESULTS = join(import.meta.dirname, '../results');

export const ratioOf = ({ ours, against }: Row) =>
  against ? median(ours.samples) / median(against.samples) : undefined;

export function ratioSpread({ ours, against = ours }: Row) {
  const theirs = quartiles(against.samples).toReversed();
  return quartiles(ours.samples).map((value, index) => value / (theirs[index] ?? value));
}

export function isMet(row: Row) {
  if (!row.goal) return undefined;
  if ('atMost' in row.goal) return median(row.ours.samples) <= row.goal.atMost;
  return (ratioOf(row) ?? Number.POSITIVE_INFINITY) <= row.goal.ratio;
}

/** Prints a benchmark's rows, and leaves them for the performance page. */
export function report(rows: Row[]) {
  const shown = (side?: Side) => (side ? `${Number(median(side.samples).toPrecision(3))} (${side.name})` : '');
  console.table(
    rows.map((row) => ({
      work: row.work,
      unit: row.unit,
      ours: shown(row.ours),
      against: (row.peers ?? [row.against]).map(shown).join(', '),
      ratio: ratioOf(row)?.toPrecision(3) ?? '',
      met: isMet(row) ?? '',
    })),
  );
  if (!process.env.BENCH_NAME) return;
  mkdirSync(RESULTS, { recursive: true });
  writeFileSync(join(RESULTS, `${process.env.BENCH_NAME}.json`), JSON.stringify(rows));
}

export function reported(bench: string): Row[] {
  const file = join(RESULTS, `${bench}.json`);
  if (!existsSync(file)) throw new Error(`There are no results yet of: npm run bench -- ${bench}`);
  return JSON.parse(readFileSync(file, 'utf8'));
}
