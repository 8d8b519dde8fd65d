import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { TaskMeta } from 'vitest';
import type { JsonTestResults } from 'vitest/node';
import type { RunRecord } from '../../src/insights/runs.ts';

declare module 'vitest' {
  /** What the two suites hand to the checklist. */
  interface TaskMeta {
    replay?: { cuts: number; mismatches: number };
    runs?: RunRecord[];
  }
}

export interface TestCase {
  file: string;
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  failure?: string;
  meta: TaskMeta;
}

/** From Vitest's JSON report. A file that does not load counts as one failed test. */
export function readCases(report: string): TestCase[] {
  const { testResults }: JsonTestResults = JSON.parse(readFileSync(report, 'utf8'));
  return testResults.flatMap(({ name: path, message, assertionResults }): TestCase[] => {
    const file = relative('.', path).replaceAll('\\', '/');
    const cases = assertionResults.map(
      ({ title, status, failureMessages, meta }): TestCase => ({
        file,
        name: title,
        status: status === 'passed' || status === 'failed' ? status : 'skipped',
        failure: failureMessages?.[0]?.replace(/\n +at .*node_modules.*/g, ''),
        meta,
      }),
    );
    return message ? [...cases, { file, name: 'the file', status: 'failed', failure: message, meta: {} }] : cases;
  });
}

export const having = (status: TestCase['status'], cases: TestCase[]): TestCase[] =>
  cases.filter((each) => each.status === status);

export const tally = (cases: TestCase[]): string =>
  (['passed', 'failed', 'skipped'] as const).map((status) => `${having(status, cases).length} ${status}`).join(', ');

export const replaysOf = (cases: TestCase[]) =>
  cases.flatMap(({ name, meta }) => (meta.replay ? { name, ...meta.replay } : []));

export const sumOf = (key: 'cuts' | 'mismatches', cases: TestCase[]): number =>
  replaysOf(cases).reduce((sum, replay) => sum + replay[key], 0);
