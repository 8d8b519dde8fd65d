import { existsSync } from 'node:fs';
import { npmRun, vitest } from './commands.ts';
import { type Floor, parityFloor, replayFloor } from './floors.ts';
import { OUTPUT } from './paths.ts';
import type { Outcome } from './results.ts';
import { having, readCases, sumOf } from './test-cases.ts';

/** `only` narrows a suite to the tests with that pattern in their name. */
type Runner = (only?: string) => Promise<Outcome>;

/** Vite, its plugins, Workbox and Node all warn on stderr, and a sound build writes nothing there. */
async function build(): Promise<Outcome> {
  const { problems, complaints } = await npmRun('build');
  return { problems: complaints ? [...problems, `The build warned: ${complaints}`] : problems };
}

const suite =
  (name: string, projects: string[], floor?: Floor): Runner =>
  async (only) => {
    const report = `${OUTPUT}/${name}.json`;
    const { problems: exit } = await vitest([
      ...projects.map((project) => `--project=${project}`),
      ...(only === undefined ? [] : [`--testNamePattern=${only}`]),
      '--allowOnly=false',
      '--reporter=default',
      '--reporter=json',
      `--outputFile.json=${report}`,
    ]);
    const all = existsSync(report) ? readCases(report) : [];
    const cases = only === undefined ? all : all.filter(({ status }) => status !== 'skipped');
    const failures = having('failed', cases).map(({ file, name, failure }) => `${file}: ${name}\n${failure}`);
    const mismatches = sumOf('mismatches', cases);
    const problems = failures.length ? failures : exit;
    if (mismatches) problems.unshift(`Resumed runs that differ from the uninterrupted one: ${mismatches}.`);
    if (cases.length === having('skipped', cases).length) problems.push('No test ran.');
    else if (floor && only === undefined) problems.push(...floor(cases));
    return { cases, problems };
  };

/** Every project of vitest.config.ts but the two suites, which are stages of their own. */
export const TEST_PROJECTS = ['unit', 'browser'];

/** In the order in which they run. */
export const RUNNERS = {
  build,
  lint: () => npmRun('lint'),
  types: () => npmRun('typecheck'),
  tests: suite('tests', TEST_PROJECTS),
  ReplayStability: suite('ReplayStability', ['ReplayStability'], replayFloor),
  ParityBenchmark: suite('ParityBenchmark', ['ParityBenchmark'], parityFloor),
} satisfies Record<string, Runner>;

export const STAGES = Object.keys(RUNNERS) as (keyof typeof RUNNERS)[];
