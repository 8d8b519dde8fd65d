// What a suite must still cover, so that it cannot pass by shrinking.
import { having, replaysOf, sumOf, type TestCase } from './test-cases.ts';

export type Floor = (cases: TestCase[]) => string[];

const atLeast = (least: number, what: string, count: number): string[] =>
  count < least ? [`Only ${count} ${what} ran, and a release needs ${least}.`] : [];

const noneSkipped: Floor = (cases) => having('skipped', cases).map(({ name }) => `"${name}" was skipped.`);

export const replayFloor: Floor = (cases) => [
  ...noneSkipped(cases),
  ...atLeast(12, 'scenarios', replaysOf(cases).length),
  ...atLeast(1000, 'cuts', sumOf('cuts', cases)),
];

export const parityFloor: Floor = (cases) => [...noneSkipped(cases), ...atLeast(11, 'scenarios', cases.length)];
