// npm run release-gate -- [stage]... [--only <name>] [--keep-going]      See docs/releasing.md.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/agent/failure.ts';
import { checklistOf } from './checklist.ts';
import { CHECKLIST, OUTPUT } from './paths.ts';
import { type Results, type Selection, verdictOf } from './results.ts';
import { revision } from './revision.ts';
import { RUNNERS, STAGES } from './stages.ts';
import { tally } from './test-cases.ts';

function readArguments() {
  try {
    const { positionals, values } = parseArgs({
      allowPositionals: true,
      options: { only: { type: 'string' }, 'keep-going': { type: 'boolean' } },
    });
    const unknown = positionals.find((name) => !STAGES.some((stage) => stage === name));
    if (unknown) throw new Error(`There is no stage called ${unknown}. The stages are ${STAGES.join(', ')}.`);
    const stages = STAGES.filter((stage) => !positionals.length || positionals.includes(stage));
    return { stages, only: values.only, keepGoing: values['keep-going'] };
  } catch (error) {
    console.error(`${messageOf(error)}\nUsage: npm run release-gate -- [stage]... [--only <name>] [--keep-going]`);
    process.exit(2);
  }
}

const { stages, only, keepGoing } = readArguments();
const selection: Selection = { all: STAGES, only };
// A run that is cut short must not leave an earlier run's checklist behind.
rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(OUTPUT, { recursive: true });

const results: Results = new Map();
for (const stage of stages) {
  console.log(`\n=== ${stage} ===`);
  const started = performance.now();
  const outcome = await RUNNERS[stage](only);
  results.set(stage, { ...outcome, seconds: (performance.now() - started) / 1000 });
  if (outcome.problems.length && !keepGoing) break;
}

writeFileSync(CHECKLIST, checklistOf(results, selection, revision()));

console.log('\n=== Release gate ===');
for (const stage of STAGES) {
  const problems = results.get(stage)?.problems;
  console.log(`${stage.padEnd(18)}${problems ? (problems.length ? 'FAILED' : 'passed') : 'not run'}`);
  for (const problem of problems ?? []) console.log(`  ${problem.split('\n', 1)[0]}`);
}
const { failed, sentence } = verdictOf(results, selection);
console.log(`\n${sentence} The checklist is in ${CHECKLIST}.`);
const cases = [...results.values()].flatMap(({ cases = [] }) => cases);
if (cases.length) console.log(`Tests: ${tally(cases)}`);
process.exitCode = failed ? 1 : 0;
