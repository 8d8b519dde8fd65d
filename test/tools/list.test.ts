import { expect, test } from 'vitest';
import { isBuiltInTool } from '../../src/agent/repair/aliases.ts';
import { TOOLS } from '../../src/tools/index.ts';

test('every tool has its line in src/agent/repair/aliases.ts, by which skills and rules know it', () => {
  expect(TOOLS.map(({ name }) => name).filter((name) => !isBuiltInTool(name))).toEqual([]);
});
