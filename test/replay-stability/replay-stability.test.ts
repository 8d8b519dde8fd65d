import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { cutEverywhere } from './cuts.ts';
import { SCENARIOS } from './scenarios.ts';

describe('ReplayStability', () => {
  const rows: [string, number, number][] = [];
  // The date is part of the first request, and a document holds the time of its making.
  beforeAll(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 0, 4, 9) }));
  afterAll(() => {
    vi.useRealTimers();
    const total = (column: 1 | 2) => rows.reduce((sum, row) => sum + row[column], 0);
    const lines = [
      ['cuts', 'mismatches', 'scenario'],
      ...[...rows, ['all', total(1), total(2)]].map(([name, ...counts]) => [...counts, name]),
    ];
    process.stdout.write(
      `\nReplayStability\n${lines.map(([cuts, wrong, name]) => `${`${cuts}`.padStart(6)}${`${wrong}`.padStart(12)}  ${name}\n`).join('')}`,
    );
  });

  it.for(Object.entries(SCENARIOS))('%s', async ([name, scenario], { task }) => {
    const { cuts, mismatches, expected, verdict } = await cutEverywhere(scenario);
    rows.push([name, cuts, mismatches.length]);
    task.meta.replay = { cuts, mismatches: mismatches.length };
    expect(verdict).toBe(scenario.verdict);
    for (const { where, actual } of mismatches) expect(actual, where).toEqual(expected);
    expect(mismatches).toHaveLength(0);
  });

  it('fails when roll-forward is broken on purpose', async () => {
    const wrapFolder = (folder) => ({
      name: folder.name,
      openLayer: (options) => folder.openLayer(options),
      changedSince: (cursor) => folder.changedSince(cursor),
      apply: async (changes, blobs, { recovering }) =>
        recovering ? undefined : folder.apply(changes, blobs, { recovering }),
    });
    const { mismatches } = await cutEverywhere({
      ...SCENARIOS['moves, removals and a file that becomes a directory'],
      wrapFolder,
    });
    expect(mismatches.length).toBeGreaterThan(0);
  });
});
