import type { Receipt, Report, TestResult } from '../log/records.ts';

/** A check's tests by a key that is the same in each run of it. */
export type Outcomes = Map<string, TestResult>;

/** `moves` gives the tests of a moved file, and their messages, its new path. */
export function outcomesOf(reports: Report[], moves?: Map<string, string>): Outcomes {
  const outcomes: Outcomes = new Map();
  const repeats = new Map<string, number>();
  for (const { kind, tests } of reports)
    for (const reported of tests) {
      const file = moves?.get(reported.file);
      const test = file
        ? { ...reported, file, message: reported.message?.replaceAll(reported.file, () => file) }
        : reported;
      // A type error is the same one when an edit above it has moved it.
      const name = kind === 'types' ? withoutPlaces(`${test.name} ${test.message?.split('\n', 1)[0]}`) : test.name;
      const key = `${test.file}\0${name}`;
      repeats.set(key, (repeats.get(key) ?? 0) + 1);
      outcomes.set(`${key}\0${repeats.get(key)}`, test);
    }
  return outcomes;
}

export const withoutPlaces = (text: string): string => text.replace(/:\d+(:\d+)?|\(\d+,\d+\)|^\s*>?\s*\d+ \|.*$/gm, '');

export const having = (outcomes: Outcomes, status: TestResult['status']): [string, TestResult][] =>
  [...outcomes].filter(([, test]) => test.status === status);

export function countsOf(outcomes: Outcomes): Receipt['checks'][number]['after'] {
  const count = (status: TestResult['status']) => having(outcomes, status).length;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}

/** No complete report, or no test that ran, is no evidence. */
export const isEvidence = (reports: Report[]): boolean =>
  reports.every(({ complete }) => complete) &&
  reports.some(({ tests }) => tests.some(({ status }) => status !== 'skipped'));

export const isGreen = (reports: Report[]): boolean =>
  isEvidence(reports) && !having(outcomesOf(reports), 'failed').length;

export const isOfTypes = (reports: Report[]): boolean =>
  reports.length > 0 && reports.every(({ kind }) => kind === 'types');

export const namesOf = (tests: [string, TestResult][]): string[] => tests.map(([, { name, file }]) => name || file);
