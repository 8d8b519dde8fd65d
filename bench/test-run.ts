// One small test file: in the built app, as a whole step of the loop, and natively, turn and turn about.
import { exec } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { diskFolder } from '../test/driver/disk.ts';
import { bash, say } from '../test/driver/replies.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';
import { toolsFolder, versionOf } from './driver/tools.ts';
import { install, PAUSE_MS } from './peers/opening.ts';

const [ROUNDS = 7, OPENINGS = 3] = process.argv.slice(2).map(Number);
const WARM_UP = 1;
const TESTS = 10;

const suite = (head: string, check: (actual: string, expected: number) => string) =>
  [
    head,
    ...Array.from({ length: TESTS }, (_, n) => `test('adds ${n}', () => { ${check(`sum(${n}, 1)`, n + 1)} });`),
  ].join('\n');
const withExpect = (actual: string, expected: number) => `expect(${actual}).toBe(${expected})`;
const withAssert = (actual: string, expected: number) => `assert.equal(${actual}, ${expected})`;
const required = "const { sum } = require('./sum.cjs');";
const SUM = 'exports.sum = (a, b) => a + b;\n';

const JEST = { home: 'jest', command: 'npx jest', native: `Jest ${versionOf('jest')}`, ratio: 0.1 };
const RUNNERS = [
  JEST,
  { home: 'vitest', command: 'npx vitest run', native: `Vitest ${versionOf('vitest')}`, ratio: 0.1 },
  { home: 'node', command: 'node --test', native: `Node ${process.versions.node}`, ratio: 0.5 },
];
type Runner = typeof JEST;

const files = {
  'jest/sum.test.js': suite(required, withExpect),
  'vitest/sum.test.mjs': suite("import { expect, test } from 'vitest'; import { sum } from './sum.cjs';", withExpect),
  'node/sum.test.js': suite(`${required} const test = require('node:test'), assert = require('assert');`, withAssert),
  ...Object.fromEntries(RUNNERS.map(({ home }) => [`${home}/package.json`, '{}'])),
};
const native = diskFolder(mkdtempSync(join(toolsFolder(), 'run-')), files);
process.once('exit', () => rmSync(native.path, { recursive: true }));

let edits = 0;
/** The source changes before each run, as it does in real work, so nothing can be answered from the last one. */
const change = (folder: typeof native, { home }: Runner) => folder.put(`${home}/sum.cjs`, `${SUM}// ${++edits}\n`);

async function timeNatively(runner: Runner): Promise<number> {
  change(native, runner);
  const start = performance.now();
  await promisify(exec)(runner.command, { cwd: join(native.path, runner.home) });
  return performance.now() - start;
}

/** Each native run follows ours, while the model holds back its reply, so that neither side has the other beside it. */
async function timeBoth(app: PlainApp, steps: Runner[]) {
  const [asked, gaps] = [app.model.requests.length, app.model.gaps.length];
  const natives: number[] = [];
  app.model.script = async (_, index) => {
    const [last, runner] = [steps[index - asked - 1], steps[index - asked]];
    if (last) natives.push(await timeNatively(last));
    if (!runner) return say('Done.');
    change(app.folder, runner);
    return bash(`cd ${runner.home} && ${runner.command} # ${index}`);
  };
  await app.send();
  const results = app.model.results().slice(-steps.length);
  if (results.length < steps.length || !results.every((text) => text.includes(`Tests: ${TESTS} passed`)))
    throw new Error(`Not every test passed in the app:\n${results.join('\n')}`);
  const ours = app.model.gaps.slice(gaps + (asked > 0 ? 1 : 0));
  return steps.map((runner, step) => ({
    runner,
    ours: ours[step]?.ms ?? Number.NaN,
    native: natives[step] ?? Number.NaN,
  }));
}

function rowOf(work: string, runner: Runner, ratio: number, times: Awaited<ReturnType<typeof timeBoth>>): Row {
  const own = times.filter((time) => time.runner === runner);
  return {
    work,
    unit: 'ms',
    ours: { name: 'a whole step', samples: own.map(({ ours }) => ours) },
    against: { name: runner.native, samples: own.map(({ native }) => native) },
    goal: { ratio },
  };
}

await withPlainApp({ files }, async (app) => {
  await install(app);
  const all = await timeBoth(
    app,
    Array(WARM_UP + ROUNDS)
      .fill(RUNNERS)
      .flat(),
  );
  const warm = all.slice(WARM_UP * RUNNERS.length);
  const first: typeof all = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    await app.newSession();
    await app.start();
    await sleep(PAUSE_MS);
    first.push(...(await timeBoth(app, [JEST])));
  }
  report([
    ...RUNNERS.map((runner) => rowOf(`\`${runner.command}\` on one small file, warm`, runner, runner.ratio, warm)),
    rowOf('The first `npx jest` after opening the app', JEST, 1, first),
  ]);
});
