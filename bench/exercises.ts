// Whether each test of each exercise gives the same result in the built app as natively, unsolved and solved.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../test/driver/app.ts';
import { call, read, say, write } from '../test/driver/replies.ts';
import { differences, passing } from './driver/test-results.ts';
import { type Exercise, loadExercises, withSolution } from './exercises/exercise.ts';
import { judgeNatively } from './exercises/native-judge.ts';

const [folder, tools, ...names] = process.argv.slice(2);
if (!folder || !tools) throw new Error('Usage: npm run bench -- exercises <exercises folder> <tools folder> [names]');

/** The results of the scripted model's two test runs. */
async function solveInApp(app: App, { files, solutionPath, reference, command }: Exercise) {
  // One folder serves them all, since each new folder would start its own Python.
  for (const entry of readdirSync(app.folder.path)) rmSync(join(app.folder.path, entry), { recursive: true });
  for (const [path, text] of Object.entries(files)) app.folder.put(path, text);
  app.session = await app.ax.createSession(app.workspace);
  const runTests = call('Bash', { command, timeout: 300_000 });
  app.model.requests.length = 0;
  app.model.script = [runTests, read(solutionPath), write(solutionPath, reference), runTests, say('Done.')];
  await app.send();
  const results = (await app.events()).flatMap((event) => (event.type === 'call-finished' ? event.result : []));
  const testsOf = (index: number) => results[index]?.reports?.flatMap(({ tests }) => tests) ?? [];
  return { before: testsOf(0), after: testsOf(3) };
}

const exercises = loadExercises(folder, names);
// That gate would run the tests again by itself.
const app = await App.create({ settings: { gates: { CodeQualityGate: false } } });
let equal = 0;
let compared = 0;
try {
  await app.open();
  for (const exercise of exercises) {
    const before = await judgeNatively(tools, exercise, exercise.files);
    const after = await judgeNatively(tools, exercise, withSolution(exercise, exercise.reference));
    const ours = await solveInApp(app, exercise);
    const unequal = [
      ...differences(ours.before, before).map((line) => `before  ${line}`),
      ...differences(ours.after, after).map((line) => `after   ${line}`),
    ];
    const isEqual = unequal.length === 0 && after.length > 0;
    if (isEqual) equal++;
    compared += before.length + after.length;
    console.log(
      `${isEqual ? 'equal  ' : 'DIFFERS'} ${exercise.name}: ${passing(ours.before)} passed, then ${passing(ours.after)}`,
    );
    for (const line of unequal.slice(0, 10)) console.log(`    ${line}`);
  }
} finally {
  await app.close();
}
console.log(`${equal} of ${exercises.length} exercises give the native result for every test (${compared} results).`);
process.exitCode = equal === exercises.length ? 0 : 1;
