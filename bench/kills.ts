// SIGKILLs the browser at random moments of a run that appends to files, and checks that nothing is lost or doubled.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../src/agent/log/events.ts';
import { bash, say } from '../test/driver/replies.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { report } from './driver/report.ts';

const KILLS_PER_SESSION = 20;
const LATEST_KILL_MS = 300;
/** The share of kills that count from the resume, and so strike recovery, not from the first request after it. */
const DURING_RECOVERY = 0.25;

const total = Number(process.argv[2] ?? 200);
if (!Number.isInteger(total) || total < 1) throw new Error('Usage: npm run bench -- kills [how many, 200 by default]');

/** The event that each kill left last in the log, by type: where the kills struck. */
const struckAfter: Record<string, number> = {};

/** Each step appends to two files, makes a third, and removes the third of the step before. */
const commandOf = (directory: string, step: number) =>
  `mkdir -p ${directory}; cd ${directory}; echo ${step} >> a; echo ${step} >> b; rm -f last-*; echo ${step} > last-${step}; cd ..`;

async function killOneSession(app: PlainApp, directory: string, kills: number): Promise<number> {
  let steps = 0;
  let forgotten = 0;
  let finishing = false;
  // The reply follows from the history alone, so a request that is repeated after a kill gets the same one.
  app.model.script = ({ messages }) => {
    const step = messages.filter(({ role }) => role === 'tool').length;
    if (step < steps) forgotten++;
    steps = step;
    return finishing ? say('Done.') : bash(commandOf(directory, step));
  };
  await app.newSession();

  let known: Event[] = [];
  for (let kill = 0; kill < kills; kill++) {
    app.model.requests.length = 0;
    let killed = false;
    const halted = (kill === 0 ? app.send('Count.') : app.resume()).then(
      (halt) => assert.fail(`The run halted by itself: ${JSON.stringify(halt)}`),
      (error) => assert.ok(killed, error),
    );
    if (kill === 0 || Math.random() > DURING_RECOVERY) await Promise.race([app.model.asked(2), halted]);
    // Whatever this has read by the time of the kill was shown as stored.
    const reading = app.events().catch(() => known);
    await Promise.race([sleep(Math.random() * LATEST_KILL_MS), halted]);
    killed = true;
    await app.kill();
    await halted;
    const shown = await reading;

    await app.start();
    known = await app.events();
    assert.deepEqual(known.slice(0, shown.length), shown, 'An event that had been stored was lost.');
    const last = known.at(-1)?.type ?? 'nothing';
    struckAfter[last] = (struckAfter[last] ?? 0) + 1;
  }

  finishing = true;
  assert.equal((await app.resume()).state, 'ended');
  const events = await app.events();
  const results = events.filter((event) => event.type === 'call-finished');
  const expected = Array.from({ length: steps }, (_, step) => `${step}\n`).join('');
  assert.equal(forgotten, 0, 'A request held fewer results than the one before it.');
  assert.ok(events.every(({ seq }, index) => seq === index + 1));
  assert.deepEqual(
    results.filter(({ result }) => result.failure),
    [],
  );
  assert.equal(results.length, steps);
  assert.deepEqual(readdirSync(join(app.folder.path, directory)).sort(), ['a', 'b', `last-${steps - 1}`]);
  assert.deepEqual(
    ['a', 'b', `last-${steps - 1}`].map((name) => app.folder.text(`${directory}/${name}`)),
    [expected, expected, `${steps - 1}\n`],
  );
  return steps;
}

await withPlainApp({ contextTokens: 10_000_000 }, async (app) => {
  let steps = 0;
  for (let done = 0; done < total; done += KILLS_PER_SESSION) {
    const kills = Math.min(KILLS_PER_SESSION, total - done);
    steps += await killOneSession(app, `run-${done}`, kills);
    console.log(`${done + kills} kills in ${steps} steps of a scripted model: nothing lost, nothing doubled.`);
  }
  console.log('The last stored event at each kill:');
  console.table(struckAfter);
  const counts = { 'Kills that lost and doubled nothing': total, 'Steps in those runs': steps };
  report(
    Object.entries(counts).map(([work, count]) => ({
      work,
      unit: 'count',
      ours: { name: 'AX Copilot', samples: [count] },
    })),
  );
});
