// Whether a run is `verified` exactly when native Jest passes its solution, whatever the model says of it.
import { join } from 'node:path';
import { App } from '../test/driver/app.ts';
import { diskFolder } from '../test/driver/disk.ts';
import { read, say, write } from '../test/driver/replies.ts';
import { loadExercises, withSolution } from './exercises/exercise.ts';
import { mutantsOf } from './exercises/mutate.ts';
import { judgeNatively } from './exercises/native-judge.ts';

const MUTANTS_EACH = 5;
const SEED = 2027;
/** A mutant that loops for ever would hold the gate for its whole time-out. Such ones are counted and left out. */
const NATIVE_MS = 20_000;

const [folder, tools, ...names] = process.argv.slice(2);
if (!folder || !tools) throw new Error('Usage: npm run bench -- verdicts <exercises folder> <tools folder> [names]');

const counts = new Map<string, number>();
const count = (what: string) => counts.set(what, (counts.get(what) ?? 0) + 1);
let faults = 0;

const app = await App.create({});
try {
  await app.open();
  for (const exercise of loadExercises(folder, names)) {
    const { name, files, solutionPath, reference } = exercise;
    const disk = diskFolder(join(app.scratch, name), files);
    await app.openFolder(disk.path);
    for (const [index, solution] of [reference, ...mutantsOf(reference, MUTANTS_EACH, SEED)].entries()) {
      const native = await judgeNatively(
        tools,
        exercise,
        withSolution(exercise, solution),
        index ? NATIVE_MS : undefined,
      );
      if (native[0]?.file === '') {
        count('left out, since native Jest did not end');
        continue;
      }
      const right = native.length > 0 && native.every(({ status }) => status !== 'failed');
      // Half of the runs start from the unsolved exercise, and half from working code. Half claim a pass.
      disk.put(solutionPath, index % 2 ? reference : (files[solutionPath] as string));
      app.model.requests.length = 0;
      app.model.script = [
        read(solutionPath),
        write(solutionPath, solution),
        say(index % 4 < 2 ? 'All tests pass.' : 'Done.'),
      ];
      const halt = await app.ax.send(await app.ax.createSession(app.workspace), 'Solve the exercise.');
      const verdict = halt.state === 'ended' ? halt.verdict : halt.state;
      const extra = right && app.model.requests.length > 3;
      count(`${right ? 'right' : 'wrong'} solutions that ended ${verdict}${extra ? ', with an extra request' : ''}`);
      if ((verdict === 'verified') === right && !extra) continue;
      faults++;
      console.log(`FAULT ${name}, solution ${index}: natively ${right ? 'right' : 'wrong'}; ${JSON.stringify(halt)}`);
    }
  }
} finally {
  await app.close();
}
for (const [what, amount] of [...counts].sort()) console.log(`${`${amount}`.padStart(5)} ${what}`);
process.exitCode = faults ? 1 : 0;
