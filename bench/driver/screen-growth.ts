import { type Step, timeOnScreen } from './on-screen.ts';
import { type PlainApp, withPlainApp } from './plain-app.ts';
import { type Row, report, side } from './report.ts';

export const ROUNDS = 3;

const rows = new Map<string, Row>();

/** Adds a sample. The first size that a piece of work is timed at is the usual one. */
export function note(work: string, size: string, ms: number) {
  const row = rows.get(work) ?? { work, unit: 'ms', ours: side(''), against: side(size), goal: { ratio: 10 } };
  rows.set(work, row);
  const sampled = row.against?.name === size ? row.against : row.ours;
  sampled.name = size;
  sampled.samples.push(ms);
}

export const counted = (amount: number, things: string) => `${amount.toLocaleString('en')} ${things}`;
export const range = (length: number) => Array.from({ length }, (_, index) => index);

export const CLOSE_PANEL: Step = { on: ['.side-panel-buttons > :last-child'], until: [['#open-changes']] };

/** Opens the Changes panel, several times. */
export async function timeChanges(app: PlainApp, work: string, size: string) {
  for (const _ of range(ROUNDS)) {
    note(work, size, await timeOnScreen(app, { on: ['#open-changes'], until: [['.side-panel .diff-line']] }));
    await timeOnScreen(app, CLOSE_PANEL);
  }
}

/** Runs each part at its usual size and at ten times it, and reports what they noted. */
export async function timeGrowth(parts: ((app: PlainApp, scale: number) => Promise<void>)[]) {
  await withPlainApp({ hosted: { 'sw.js': null } }, async (app) => {
    for (const part of parts) for (const scale of [1, 10]) await part(app, scale);
  });
  report([...rows.values()]);
}
