// git and Python in the built app, as whole steps of the loop: at a usual size, and at ten times it.
import { bash, say } from '../test/driver/replies.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';
import { makeRepository, pythonFiles, WORKS, type Work } from './runtimes/projects.ts';

const [only = ''] = process.argv.slice(2);
const SCALES = [1, 10];
const SAMPLES = 3;

async function time(app: PlainApp, work: Work): Promise<number[][]> {
  // The first round brings the files in, and is left out.
  const steps: number[] = Array(1 + SAMPLES)
    .fill(SCALES)
    .flat();
  const asked = app.model.requests.length;
  app.model.script = (_, index) => {
    const scale = steps[index - asked];
    return scale ? bash(`cd ${work.kind}${scale} && ${work.command(scale)} # ${index}`) : say('Done.');
  };
  await app.newSession();
  await app.send();
  const results = app.model.results();
  for (const [step, scale] of steps.entries())
    if (!results[step]?.includes(work.prints(scale)))
      throw new Error(`${work.command(scale)} did not print ${work.prints(scale)}:\n${results[step]}`);
  const times = app.model.gaps.slice(-steps.length).map(({ ms }) => ms);
  console.log(`${work.name}: the first runs took ${times.slice(0, SCALES.length).map(Math.round).join(' and ')} ms.`);
  return SCALES.map((scale) => times.filter((_, step) => step >= SCALES.length && steps[step] === scale));
}

const files = Object.assign({}, ...SCALES.map(pythonFiles));
const settings = { permissions: { defaultMode: 'bypassPermissions' as const }, gates: { CodeQualityGate: false } };
await withPlainApp({ files, settings }, async (app) => {
  for (const scale of SCALES) makeRepository(`${app.folder.path}/git${scale}`, scale);
  const rows: Row[] = [];
  for (const work of WORKS.filter(({ name }) => name.includes(only))) {
    const [usual = [], large = []] = await time(app, work);
    const [against, ours] = [
      { name: work.size(1), samples: usual },
      { name: work.size(10), samples: large },
    ];
    rows.push({ work: work.name, unit: 'ms', ours, against, goal: { ratio: 10 } });
  }
  report(rows);
});
