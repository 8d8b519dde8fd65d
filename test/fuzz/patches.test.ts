import fc from 'fast-check';
import { expect, test } from 'vitest';
import { call, run, say } from '../agent/harness.ts';
import { holds } from './holds.ts';

// Lines that hold one another, or differ only in their spaces, tempt an edit to land in the wrong place.
const line = fc.constantFrom('a', 'ab', 'ba', '  a', 'a ', '', '}', '한', '-a', '+b', 'c = 1;', 'd(2)', 'e', 'f');
const lines = (minLength: number) => fc.array(line, { minLength, maxLength: 2 });
const hunk = fc.record({ skipped: lines(0), above: lines(0), removed: lines(0), added: lines(0), below: lines(0) });
const file = fc.record({
  hunks: fc.array(
    hunk.filter(
      ({ above, removed, added, below }) =>
        above.length + removed.length + below.length > 0 && removed.length + added.length > 0,
    ),
    { minLength: 1, maxLength: 2 },
  ),
  lineEnd: fc.constantFrom('\n', '\r\n'),
});

const sideOf = ({ hunks, lineEnd }, side: 'removed' | 'added') =>
  hunks
    .flatMap((each) => [...each.skipped, ...each.above, ...each[side], ...each.below])
    .map((text) => text + lineEnd)
    .join('');
const signed = (sign: string, some: string[]) => some.map((text) => sign + text);
const sectionOf = ({ hunks }, index: number) => [
  `*** Update File: ${index}.txt`,
  ...hunks.flatMap(({ above, removed, added, below }) =>
    ['@@', signed(' ', above), signed('-', removed), signed('+', added), signed(' ', below)].flat(),
  ),
];

test('a right patch makes exactly its change to every file, or none to any', async () => {
  let applied = 0;
  await holds(fc.array(file, { minLength: 1, maxLength: 2 }), async (all) => {
    const input = ['*** Begin Patch', ...all.flatMap(sectionOf), '*** End Patch'].join('\n');
    const files = Object.fromEntries(all.map((each, index) => [`${index}.txt`, sideOf(each, 'removed')]));
    const rig = await run({ files, script: [call('apply_patch', { input }), say('Over.')] });
    const failed = rig.events('call-finished').some(({ result }) => result.failure);
    applied += Number(!failed);
    expect(Object.keys(files).map((path) => rig.disk.text(path))).toEqual(
      all.map((each) => sideOf(each, failed ? 'removed' : 'added')),
    );
  });
  expect(applied).toBeGreaterThan(20);
});
