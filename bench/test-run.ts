// A warm run of one small test file: in the built app, as a whole step of the loop, and natively.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { diskFolder } from '../test/driver/disk.ts';
import { bash, say } from '../test/driver/replies.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median } from './driver/statistics.ts';

const WARM_UP = 2;
const TESTS = 10;

const [tools, rounds = '10'] = process.argv.slice(2);
const ROUNDS = Number(rounds);
if (!tools)
  throw new Error('Usage: npm run bench -- test-run <folder whose node_modules has jest and vitest> [rounds]');

const suite = (head: string, check: (actual: string, expected: number) => string) =>
  [
    head,
    ...Array.from({ length: TESTS }, (_, n) => `test('adds ${n}', () => { ${check(`sum(${n}, 1)`, n + 1)} });`),
  ].join('\n');
const withExpect = (actual: string, expected: number) => `expect(${actual}).toBe(${expected})`;
const required = "const { sum } = require('./sum.cjs');";

const PROJECTS = {
  'npx jest': { 'sum.test.js': suite(required, withExpect) },
  'npx vitest run': {
    'sum.test.mjs': suite("import { expect, test } from 'vitest'; import { sum } from './sum.cjs';", withExpect),
  },
  'node --test': {
    'sum.test.js':
      suite(`${required} const { test } = require('node:test'); const assert = require('node:assert');`, (actual, expected) =>
        `assert.equal(${actual}, ${expected})`),
  },
};
const COMMON = { 'package.json': '{}', 'sum.cjs': 'exports.sum = (a, b) => a + b;\n' };

async function timeNatively(command: string, files: Record<string, string>): Promise<number> {
  const { path } = diskFolder(mkdtempSync(resolve(String(tools), 'run-')), files);
  const times: number[] = [];
  try {
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      const start = performance.now();
      await promisify(execFile)('sh', ['-c', command], { cwd: path });
      times.push(performance.now() - start);
    }
  } finally {
    rmSync(path, { recursive: true });
  }
  return median(times.slice(WARM_UP));
}

const table: Record<string, object> = {};
for (const [command, own] of Object.entries(PROJECTS)) {
  const files = { ...COMMON, ...own };
  const steps = await withPlainApp({ files }, async (app) => {
    // The source changes before each run, as it does in real work, so nothing can be answered from the last one.
    app.model.script = (_, step) => {
      app.folder.put('sum.cjs', `${COMMON['sum.cjs']}// ${step}\n`);
      return step < WARM_UP + ROUNDS ? bash(`${command} # ${step}`) : say('Done.');
    };
    await app.send();
    const reports = (await app.events()).flatMap(
      (event) => (event.type === 'call-finished' && event.result.reports) || [],
    );
    const passed = reports.flatMap(({ tests }) => tests).filter(({ status }) => status === 'passed').length;
    if (passed !== (WARM_UP + ROUNDS) * TESTS)
      throw new Error(`Only ${passed} tests passed in the app under ${command}.`);
    return app.model.gaps.slice(0, WARM_UP + ROUNDS).map(({ ms }) => ms);
  });
  const [warm, native] = [median(steps.slice(WARM_UP)), await timeNatively(command, files)];
  table[command] = {
    'first in app, ms': Math.round(steps[0] ?? 0),
    'warm in app, ms': Math.round(warm),
    'native, ms': Math.round(native),
    'times faster': Number((native / warm).toFixed(1)),
  };
}
console.table(table);
