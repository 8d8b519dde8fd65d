// What users wait for on the screen, at a usual size and at ten times it.
import { LAST_WORDS, recordRun, storeLogs } from './driver/long-logs.ts';
import { type Step, timeOnScreen } from './driver/on-screen.ts';
import type { PlainApp } from './driver/plain-app.ts';
import { CLOSE_PANEL, counted, note, ROUNDS, range, timeChanges, timeGrowth } from './driver/screen-growth.ts';

async function diffs(app: PlainApp, scale: number) {
  const lines = 5000 * scale;
  app.folder.put(
    'orders.csv',
    range(lines)
      .map((line) => `${line},복사 용지,${line % 20 ? 'paid' : 'open'}\n`)
      .join(''),
  );
  await app.newSession();
  await app.ax.shell(app.session, 'sed -i s/open/sent/ orders.csv');
  await timeChanges(app, 'Show the diff of a file, with one line in 20 changed', counted(lines, 'lines'));
}

async function logs(app: PlainApp, scale: number) {
  const events = 2000 * scale;
  const [id, size] = [`log-${events}`, counted(events, 'events')];
  await app.newSession();
  await storeLogs(app, await recordRun(app), { [id]: events });
  for (const _ of range(ROUNDS)) {
    await timeOnScreen(app, { go: 'storage', until: [['h1', 'Storage']] });
    note(
      'Switch to a session',
      size,
      await timeOnScreen(app, { go: `session/${id}`, until: [['.reply', LAST_WORDS]] }),
    );
    note(
      'Show the Evidence panel',
      size,
      await timeOnScreen(app, { on: ['#open-evidence'], until: [['.side-panel .receipt']] }),
    );
    await timeOnScreen(app, CLOSE_PANEL);
    note(
      'Open a replay',
      size,
      await timeOnScreen(app, { go: `replay/${id}`, until: [['.replay .reply', LAST_WORDS]] }),
    );
    const last = await app.evaluate(() => Number(document.querySelector<HTMLInputElement>('[type=range]')?.max));
    for (const [index, view] of ['Files', 'Plan', 'Request'].entries()) {
      await timeOnScreen(app, { on: ['[role=tab]', view], until: [['[aria-selected=true]', view]] });
      const step = Math.round(last * (0.9 - index / 10));
      const until: Step['until'] = [['.replay-position', `${step} /`], ['.replay-body[aria-busy=false]']];
      note(
        `Scrub a replay, with its ${view} view open`,
        size,
        await timeOnScreen(app, { on: ['[type=range]'], value: `${step}`, until }),
      );
    }
  }
}

async function sessions(app: PlainApp, scale: number) {
  const count = 20 * scale;
  const size = `${count} sessions of 100 events`;
  await app.newSession();
  const run = await recordRun(app);
  for (const { id } of await app.ax.sessions()) await app.ax.deleteSession(id);
  await storeLogs(app, run, Object.fromEntries(range(count).map((index) => [`of-${count}-${index}`, 100])));
  await app.show(`of-${count}-0`);
  const search = (value: string, found: Step['until'][number]) =>
    timeOnScreen(app, { on: ['.sidebar-search input'], value, until: [found] });
  for (const _ of range(ROUNDS)) {
    // The first of each after a start reads every log.
    await app.start();
    await timeOnScreen(app, { until: [['.reply', LAST_WORDS]] });
    note('Search all sessions, for the first time', size, await search('nowhere', ['.search-hits > p']));
    note('Search all sessions again', size, await search('last words', ['.search-hit']));
    note(
      'Open Insights, for the first time',
      size,
      await timeOnScreen(app, { go: 'insights', until: [['.insights-figure']] }),
    );
  }
}

await timeGrowth([diffs, logs, sessions]);
