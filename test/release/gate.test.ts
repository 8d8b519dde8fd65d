import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checklistOf } from '../../scripts/release-gate/checklist.ts';
import { FAULTS } from '../../scripts/release-gate/faults.ts';
import { parityFloor, replayFloor } from '../../scripts/release-gate/floors.ts';
import { verdictOf } from '../../scripts/release-gate/results.ts';
import { STAGES, TEST_PROJECTS } from '../../scripts/release-gate/stages.ts';
import config from '../../vitest.config.ts';

const all = STAGES;
const passing = () => new Map(STAGES.map((stage) => [stage, { problems: [], seconds: 1 }]));
const cases = (count, meta = {}) =>
  Array.from({ length: count }, (_, index) => ({ file: 'a.ts', name: `case ${index}`, status: 'passed', meta }));

test('only the whole gate, with nothing left out, clears a release', () => {
  const partial = passing();
  partial.delete('lint');
  expect(verdictOf(passing(), { all }).sentence).toBe('Ready to release.');
  expect(verdictOf(partial, { all }).sentence).toMatch(/needs the whole gate/);
  expect(verdictOf(passing(), { all, only: 'a' }).sentence).toMatch(/needs the whole gate/);
  expect(verdictOf(passing().set('lint', { problems: ['No.'], seconds: 1 }), { all }).failed).toBe(true);
});

test('a suite cannot pass by shrinking or by skipping', () => {
  expect([parityFloor(cases(11)), replayFloor(cases(12, { replay: { cuts: 84 } }))]).toEqual([[], []]);
  expect(parityFloor(cases(10))).toEqual([expect.stringContaining('10 scenarios')]);
  expect(parityFloor([...cases(11), { name: 'x', status: 'skipped' }])).toEqual(['"x" was skipped.']);
  expect(replayFloor(cases(12, { replay: { cuts: 83 } }))).toEqual([expect.stringContaining('996 cuts')]);
});

test('the checklist holds each scenario, the cuts and mismatches, and the four metrics', () => {
  const runs = [{ verdict: 'verified', looped: false, resumed: true, falseClaim: false, checks: 4, checksPassed: 3 }];
  const results = new Map([
    [
      'ReplayStability',
      { problems: ['It\ndiffers.'], seconds: 2, cases: cases(2, { replay: { cuts: 9, mismatches: 1 } }) },
    ],
    ['ParityBenchmark', { problems: [], seconds: 3, cases: cases(1, { runs }) }],
  ]);
  const lines = checklistOf(results, { all }, 'here').split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      '**Do not release: ReplayStability failed.**',
      '- [ ] build: not run',
      '- [x] ParityBenchmark (1 passed, 0 failed, 0 skipped; 3 s)',
      '    differs.',
      '| case 0 | passed | verified |',
      '| case 1 | 9 | 1 |',
      '| All | 18 | 2 |',
    ]),
  );
  expect(lines.flatMap((line) => /\| ([\d.]+%) \|/.exec(line)?.[1] ?? [])).toEqual(['0%', '100%', '0%', '75%']);
});

test('every project of tests belongs to one stage', () => {
  expect(config.test.projects.map(({ test }) => test.name).sort()).toEqual(
    [...TEST_PROJECTS, 'ReplayStability', 'ParityBenchmark'].sort(),
  );
});

test.for(Object.entries(FAULTS))('the drill can still plant its %s', ([, { file, sound }]) => {
  expect(readFileSync(file, 'utf8')).toContain(sound);
});
