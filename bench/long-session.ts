// How long a newly started browser takes to show the last screen of a session of 100 events, and of one of 100,000.
import { LAST_WORDS, recordRun, storeLogs } from './driver/long-logs.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { report } from './driver/report.ts';

const SIZES = { short: 100, long: 100_000 };
const ROUNDS = Number(process.argv[2] ?? 5);

/** Notes when the last words are painted. It rides on the bridge's script, so it is there from the page's start. */
const WATCHER = `
window.shownAt = new Promise((resolve) => {
  const look = () => document.body.textContent.includes('${LAST_WORDS}') && requestAnimationFrame(() => resolve(performance.now()));
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true, characterData: true });
  look();
});`;

const sideOf = (id: keyof typeof SIZES) => ({
  id,
  name: `${SIZES[id].toLocaleString('en')} events`,
  samples: [] as number[],
});
const [against, ours] = [sideOf('short'), sideOf('long')];

await withPlainApp({}, async (app) => {
  await storeLogs(app, await recordRun(app), SIZES);
  app.host.files.set('bench/bridge.js', `${WATCHER}\n${app.host.files.get('bench/bridge.js')}`);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { id, samples } of [against, ours]) {
      await app.show(id);
      await app.start();
      samples.push(await app.evaluate((): Promise<number> => Reflect.get(window, 'shownAt')));
    }
  }
});
report([
  {
    work: 'Start the browser on a session, until its last message shows',
    unit: 'ms',
    ours,
    against,
    goal: { ratio: 2 },
  },
]);
