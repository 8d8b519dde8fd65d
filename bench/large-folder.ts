// Opening a folder of 50,000 files: how soon a prompt goes out, what the screen shows, and the memory of the index.
import { LIMITS } from '../src/agent/limits.ts';
import { call, read } from '../test/driver/replies.ts';
import { finishedCalls, play } from './driver/calls.ts';
import { untilIndexed } from './driver/indexing.ts';
import { allowInspection, footprintOf } from './driver/inspect.ts';
import { madeUpPaths } from './driver/paths.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { report, side } from './driver/report.ts';

const FILES = Number(process.argv[2] ?? 50_000);
const STARTS = 3;
const files = `${FILES.toLocaleString('en')} files`;
/** The two limits of the index, and room for the names and for the heap's slack. */
const MOST_MEGABYTES = (LIMITS.indexTextBytes + LIMITS.indexFilterBytes) / 2 ** 20 + 128;

const paths = madeUpPaths(FILES);
/** Korean takes two bytes a character in memory, so that these hold more text than the index keeps. */
const contentOf = (at: number) =>
  `${`${paths[at]}: 이번 분기의 매출과 정산 내역, line by line.\n`.repeat(30)}record-${at}-end\n`;

await withPlainApp({ files: { 'a.txt': 'a\n' } }, async (app) => {
  allowInspection(app);
  /** Each prompt is sent as soon as a newly started browser has the app. */
  async function firstRequests() {
    const times = [];
    for (let start = 0; start < STARTS; start++) {
      await app.newSession();
      await app.start();
      app.model.requests.length = 0;
      const sent = performance.now();
      const run = play(app, []);
      await app.model.asked(1);
      times.push(performance.now() - sent);
      await run;
    }
    return times;
  }

  const small = await firstRequests();
  const { resident: usual } = await footprintOf(app);
  await app.kill();
  for (const [at, path] of paths.entries()) app.folder.put(path, contentOf(at));
  await app.start();
  const large = await firstRequests();
  const started = performance.now();
  const indexed = untilIndexed(app);
  const reads = await play(app, paths.slice(-20).map(read));
  const shown = await indexed;
  const indexing = performance.now() - started;
  console.log(`The screen showed ${shown.length} steps of progress, from "${shown[0]}" to "${shown.at(-1)}".`);

  const wanted = [1, 2, 3, 4, 5, 6, 7].map((seventh) => Math.floor((FILES * seventh) / 7) - 1);
  await app.newSession();
  await play(
    app,
    wanted.map((at) => call('Grep', { pattern: `record-${at}-end` })),
  );
  const searches = await finishedCalls(app);
  for (const [at, { output }] of searches.entries())
    if (!(await output()).startsWith(`${paths[wanted[at] ?? 0]}\n`)) throw new Error(`Grep gave: ${await output()}`);

  report([
    {
      work: `A prompt, to its first request, just after opening ${files}`,
      unit: 'ms',
      ours: side(files, large),
      against: side('1 file', small),
      goal: { ratio: 1.5 },
    },
    { work: `A read while ${files} are being indexed`, unit: 'ms', ours: side('window.ax', reads) },
    { work: `Indexing ${files}, in the background`, unit: 'ms', ours: side('screen', [indexing]) },
    {
      work: `Searching ${files} for a literal`,
      unit: 'ms',
      ours: side(
        'Grep',
        searches.map(({ ms }) => ms),
      ),
    },
    {
      work: `Memory that ${files} add, with more text than the index keeps`,
      unit: 'MB',
      ours: side('resident', [(await footprintOf(app)).resident - usual]),
      goal: { atMost: MOST_MEGABYTES },
    },
  ]);
});
