// Whether the cost of a step, the memory and the workers level off: over 1,000 steps of one run, and over 100 runs.
import { setTimeout } from 'node:timers/promises';
import { bash, call, edit, type Reply, write } from '../test/driver/replies.ts';
import { finishedCalls, play } from './driver/calls.ts';
import { allowInspection, footprintOf } from './driver/inspect.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';
import { PAUSE_MS } from './peers/opening.ts';

const STEPS = 1000;
const RUNS = 100;
const LEVEL = { ratio: 1.25 };

const files = {
  'package.json': JSON.stringify({ scripts: { test: 'jest' } }),
  'count.js': 'exports.count = 0;\n',
  'count.test.js': "test('counts', () => expect(require('./count').count).toBeGreaterThan(0));\n",
  'notes.txt': Array.from(
    { length: STEPS + 20 },
    (_, line) => `Line ${line} of the notes is of ordinary length.\n`,
  ).join(''),
};

let written = 0;
const KINDS: ((step: number) => Reply)[] = [
  (step) => call('Read', { file_path: 'notes.txt', offset: step + 1, limit: 10 }),
  (step) => write(`out/${++written}.txt`, `Step ${step}\n`),
  (step) => call('Grep', { pattern: `Line ${step} ` }),
  (step) => bash(`echo ${step} | tr 0-9 a-j`),
  (step) => bash(`node -p "${step} * 2"`),
];
const stepsOf = (count: number) => Array.from({ length: count }, (_, step) => KINDS[step % KINDS.length]?.(step) ?? {});

/** The mean of each round through the kinds, so that no kind is lost in a median. */
const perStep = (gaps: number[]) =>
  Array.from({ length: gaps.length / KINDS.length }, (_, round) =>
    gaps.slice(round * KINDS.length, (round + 1) * KINDS.length).reduce((sum, ms) => sum + ms / KINDS.length, 0),
  );

const row = (work: string, unit: Row['unit'], [late, early]: string[], after: number[], before: number[]): Row => ({
  work,
  unit,
  ours: { name: late ?? '', samples: after },
  against: { name: early ?? '', samples: before },
  goal: unit === 'count' ? { ratio: 1 } : LEVEL,
});

// A context of a usual size, so that the run compacts as a real one does.
await withPlainApp({ files, contextTokens: 32_000 }, async (app) => {
  allowInspection(app);
  await app.start();
  // A browser that is busy from its start does not begin to watch the folder.
  await setTimeout(PAUSE_MS);

  let count = 0;
  async function runs(how: number) {
    const times = [];
    for (let run = 0; run < how; run++) {
      await app.newSession();
      const started = performance.now();
      const change = edit('count.js', `= ${count};`, `= ${++count};`);
      await play(app, [call('Read', { file_path: 'count.js' }), change, bash('npm test')]);
      times.push(performance.now() - started);
      await finishedCalls(app);
    }
    return { times: times.slice(-10), ...(await footprintOf(app)) };
  }
  const [early, late] = [await runs(RUNS / 5), await runs(RUNS - RUNS / 5)];

  async function steps(how: number) {
    await app.newSession();
    const gaps = await play(app, stepsOf(how));
    await finishedCalls(app);
    return { gaps, ...(await footprintOf(app)) };
  }
  const [short, long] = [await steps(STEPS / 5), await steps(STEPS)];

  const [ofRuns, ofSteps] = [
    ['after 100', 'after 20'],
    ['after 1,000', 'after 200'],
  ];
  const [lastSteps, earlySteps] = [long.gaps.slice(-250), long.gaps.slice(100, 350)].map(perStep);
  report([
    row('A step of a long run', 'ms', ['steps 751–1,000', 'steps 101–350'], lastSteps ?? [], earlySteps ?? []),
    row('Memory after a long run', 'MB', ofSteps, [long.megabytes], [short.megabytes]),
    row('Workers after a long run', 'count', ofSteps, [long.workers], [short.workers]),
    row('A run with an edit and a test', 'ms', ['runs 91–100', 'runs 11–20'], late.times, early.times),
    row('Memory after many runs', 'MB', ofRuns, [late.megabytes], [early.megabytes]),
    row('Workers after many runs', 'count', ofRuns, [late.workers], [early.workers]),
  ]);
});
