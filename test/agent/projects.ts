const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { area } from './area.js';
test('multiplies the sides', () => assert.equal(area(3, 4), 12));
`;

const project = (body: string) => ({
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
  'area.js': `export const area = (w, h) => ${body};\n`,
  'area.test.js': TEST,
});

/** Its one test fails until `w + h` becomes `w * h`. */
export const brokenArea = project('w + h');
export const workingArea = project('w * h');

export const testFile = (body: string) =>
  `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n${body}\n`;

export const receipt = (rig) => rig.events('run-ended').at(-1).receipt;
/** The verdict, and the kind of each finding. */
export const outcome = (rig) => [rig.halt.verdict, ...receipt(rig).findings.map(({ kind }) => kind)];
