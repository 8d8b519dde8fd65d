import type { Api } from '../../src/worker/api.ts';
import { call } from '../../test/driver/replies.ts';
import type { PlainApp } from '../driver/plain-app.ts';
import type { Row } from '../driver/report.ts';

/** Ten times the job may take ten times as long, and a fifth more for the noise. */
const IN_STEP = { ratio: 12 };

export type Note = (work: string, ...samples: number[]) => void;

/** Runs `measure` at the usual size and at ten times it, and gives a row for each piece of work that it notes. */
export async function atBothSizes(usual: number, noun: string, measure: (size: number, note: Note) => Promise<void>) {
  const rows = new Map<string, Required<Omit<Row, 'peers'>>>();
  const side = (size: number) => ({ name: `${size.toLocaleString('en')} ${noun}`, samples: [] as number[] });
  for (const size of [usual, usual * 10])
    await measure(size, (work, ...samples) => {
      const row = rows.get(work) ?? { work, unit: 'ms', ours: side(usual * 10), against: side(usual), goal: IN_STEP };
      rows.set(work, row);
      row[size === usual ? 'against' : 'ours'].samples.push(...samples);
    });
  return [...rows.values()];
}

/** Runs in the page, so that no result has to cross to the bench. */
async function timeInPage([method, args]: [string, unknown[]]) {
  const ax = (window as unknown as { ax: Record<string, (...args: unknown[]) => Promise<unknown>> }).ax;
  const started = performance.now();
  await ax[method]?.(...args);
  return performance.now() - started;
}

export const timed = <Method extends keyof Api>(app: PlainApp, method: Method, ...args: Parameters<Api[Method]>) =>
  app.evaluate(timeInPage, [method, args] as [string, unknown[]]);

/** A limit of its own keeps each read from being the same call. */
export const reads = (count: number) =>
  Array.from({ length: count }, (_, step) => call('Read', { file_path: 'a.txt', limit: step + 1 }));
