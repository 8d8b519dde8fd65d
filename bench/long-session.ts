// How long a newly started browser takes to show the last screen of a session of 100 events, and of one of 100,000.
import { buffer } from 'node:stream/consumers';
import type { Event } from '../src/agent/log/events.ts';
import { FORMAT_VERSION } from '../src/agent/log/events.ts';
import { type BackupRecord, encodeRecords } from '../src/backup/records.ts';
import type { Api } from '../src/worker/api.ts';
import { bash, read, say, write } from '../test/driver/replies.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median } from './driver/statistics.ts';

const SIZES = [100, 100_000];
const ROUNDS = Number(process.argv[2] ?? 5);
const LAST_WORDS = 'These are the last words.';

/** Notes when the last words are painted. It rides on the bridge's script, so it is there from the page's start. */
const WATCHER = `
window.shownAt = new Promise((resolve) => {
  const look = () => document.body.textContent.includes('${LAST_WORDS}') && requestAnimationFrame(() => resolve(performance.now()));
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true, characterData: true });
  look();
});`;

/** A real run, repeated under new ids until the log has `size` events. Only the last copy has the last words. */
async function* recordsOf([created, ...run]: Event[], size: number): AsyncGenerator<BackupRecord> {
  const copies = Math.ceil((size - 1) / run.length);
  yield { kind: 'events', events: [created as Event] };
  for (let copy = 0; copy < copies; copy++) {
    const json = JSON.stringify(run)
      .replace(/"(id|call|runId)":"/g, `$&${copy}-`)
      .replace(/"seq":(\d+)/g, (_, seq) => `"seq":${Number(seq) + copy * run.length}`);
    yield { kind: 'events', events: JSON.parse(copy === copies - 1 ? json.replace('Done.', LAST_WORDS) : json) };
  }
  yield { kind: 'session', id: `events-${size}` };
}

async function* backupOf(recorded: Event[]): AsyncGenerator<BackupRecord> {
  yield { kind: 'backup', version: FORMAT_VERSION, at: Date.now() };
  for (const size of SIZES) yield* recordsOf(recorded, size);
  yield { kind: 'end' };
}

const files = { 'notes.txt': 'A line of ordinary length in a file.\n'.repeat(20) };
const script = [read('notes.txt'), bash('wc -l notes.txt'), write('sum.txt', '20\n'), say('Done.')];

await withPlainApp({ files, script }, async (app) => {
  await app.send('Count the lines.');
  const recorded = await app.events();
  // The system prompt is logged once, so the copies leave it out.
  const once = recorded
    .filter(({ type }) => type !== 'preamble-set')
    .map((event, index) => ({ ...event, seq: index + 1 }));
  const backup = await buffer(encodeRecords(backupOf(once)));
  app.host.files.set('bench/backup', ({ response }) => response.end(backup));
  const restored = await app.evaluate(async () =>
    (Reflect.get(window, 'ax') as Api).restore(await (await fetch('bench/backup')).blob()),
  );
  if ('problem' in restored) throw new Error(`The sessions could not be stored: ${restored.problem}`);
  app.host.files.set('bench/bridge.js', `${WATCHER}\n${app.host.files.get('bench/bridge.js')}`);

  const times = SIZES.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, size] of SIZES.entries()) {
      await app.show(`events-${size}`);
      await app.start();
      times[index]?.push(await app.evaluate((): Promise<number> => Reflect.get(window, 'shownAt')));
    }
  }
  const [short = 0, long = 0] = times.map(median);
  console.log(`From navigation to the last message on screen, median of ${ROUNDS} browser starts:`);
  console.table({ '100 events': { ms: Math.round(short) }, '100,000 events': { ms: Math.round(long) } });
  console.log(`Ratio: ${(long / short).toFixed(2)} (target: at most 2)`);
});
