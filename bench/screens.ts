// What users wait for on the screen, at a usual size and at ten times it.
import { LAST_WORDS, recordRun, storeLogs } from './driver/long-logs.ts';
import { type Step, timeOnScreen } from './driver/on-screen.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';

const ROUNDS = 3;
const SCALES = [1, 10];
const PARTS = { diffs, changeSets, logs, sessions };

const rows = new Map<string, Row>();

/** Adds a sample. The first size that a piece of work is timed at is the usual one. */
function note(work: string, size: string, ms: number) {
  const side = (name: string) => ({ name, samples: [] });
  const row = rows.get(work) ?? { work, unit: 'ms', ours: side(''), against: side(size), goal: { ratio: 10 } };
  rows.set(work, row);
  const sampled = row.against?.name === size ? row.against : row.ours;
  sampled.name = size;
  sampled.samples.push(ms);
  if (process.env.TRACE) console.log(work, size, Math.round(ms), Math.round(performance.now() / 1000));
}

const counted = (amount: number, things: string) => `${amount.toLocaleString('en')} ${things}`;
const range = (length: number) => Array.from({ length }, (_, index) => index);

const OPEN_CHANGES: Step = { on: ['#open-changes'], until: [['.side-panel .diff-line']] };
const CLOSE_PANEL: Step = { on: ['.side-panel-buttons > :last-child'], until: [['#open-changes']] };

async function timePanel(app: PlainApp, work: string, size: string, step: Step) {
  for (const _ of range(ROUNDS)) {
    note(work, size, await timeOnScreen(app, step));
    await timeOnScreen(app, CLOSE_PANEL);
  }
}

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
  await timePanel(app, 'Show the diff of a file, with one line in 20 changed', counted(lines, 'lines'), OPEN_CHANGES);
}

async function changeSets(app: PlainApp, scale: number) {
  const files = 200 * scale;
  const size = counted(files, 'files');
  for (const file of range(files))
    app.folder.put(`set${scale}/${file % 40}/${file}.ts`, `export const old = ${file};\n`);
  await app.start();
  await app.newSession();
  await app.ax.shell(app.session, `sed -i s/old/fresh/ set${scale}/*/*.ts`);
  await timePanel(app, 'Show a change set', size, OPEN_CHANGES);
  // Undoing a rewind is another, of as many files.
  for (const undo of [false, true]) {
    const dialog = { until: [['dialog .diff-line']] } satisfies Step;
    if (!undo) await timeOnScreen(app, { on: ['.item-actions [popovertarget]'], until: [['[role=menuitem]']] });
    const opened = await timeOnScreen(app, {
      on: undo ? ['.notice button', 'Undo'] : ['[role=menuitem]', 'Rewind'],
      ...dialog,
    });
    note('Show what a rewind would change', size, opened);
    const confirm: Step = { on: ['dialog [data-variant=primary]'], until: [['body:not(:has(dialog))']] };
    note('Rewind the files', size, await timeOnScreen(app, confirm));
  }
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

const wanted = process.argv.slice(2);
await withPlainApp({ hosted: { 'sw.js': '' } }, async (app) => {
  for (const [name, part] of Object.entries(PARTS))
    if (wanted.length === 0 || wanted.includes(name)) for (const scale of SCALES) await part(app, scale);
});
report([...rows.values()]);
