import type { TestCase } from './test-cases.ts';

export interface Outcome {
  /** The stage passed if there are none. */
  problems: string[];
  cases?: TestCase[];
}

/** By stage. One that did not run is absent. */
export type Results = Map<string, Outcome & { seconds: number }>;

export interface Selection {
  all: readonly string[];
  /** Set when only the tests with this in their name ran. */
  only?: string;
}

export function verdictOf(results: Results, { all, only }: Selection): { failed: boolean; sentence: string } {
  const failures = [...results].filter(([, { problems }]) => problems.length).map(([stage]) => stage);
  if (failures.length) return { failed: true, sentence: `Do not release: ${failures.join(', ')} failed.` };
  const isWhole = only === undefined && all.every((stage) => results.has(stage));
  return {
    failed: false,
    sentence: isWhole ? 'Ready to release.' : 'What ran has passed, but a release needs the whole gate.',
  };
}
