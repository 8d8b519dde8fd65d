// What the app adds to each step: the time from a reply's end to the next request, with the session on screen.
import { parseArgs } from 'node:util';
import { bash, call, type Reply, read, say, write } from '../test/driver/replies.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';
import { median } from './driver/statistics.ts';

const STEPS = 200;
const LONG_MESSAGES = 2000;
/** The steps at the end of the long session that stand for it. */
const TAIL = 50;

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '4' } } });
const rounds = Number(values.rounds);

const noteOf = (step: number) => `notes/${step % STEPS}.txt`;
const files = Object.fromEntries(
  Array.from({ length: STEPS }, (_, step) => [
    noteOf(step),
    `Note ${step} holds a line of ordinary length.\n`.repeat(5),
  ]),
);

let written = 0;
const KINDS: Record<string, (step: number) => Reply> = {
  read: (step) => read(noteOf(step)),
  write: (step) => write(`out/${++written}.txt`, `Step ${step}\n`),
  '`echo`': (step) => bash(`echo ${step}`),
};

/** 200 rules, none of which matches, so that each is tried. */
const fifty = (rule: (index: number) => string) => Array.from({ length: 50 }, (_, index) => rule(index));
const RULES = {
  deny: [...fifty((index) => `Read(private-${index}/**)`), ...fifty((index) => `Bash(tool-${index}:*)`)],
  ask: fifty((index) => `Edit(**/*.kind${index})`),
  allow: fifty((index) => `Bash(npm run task-${index})`),
};

/** Plays one run in the session on screen, and gives the gap after each of its calls. */
async function playOn(app: PlainApp, steps: number, replyAt: (step: number) => Reply, prompt?: string) {
  const earlier = (await app.ax.openSession(app.session)).summary.seq;
  app.model.requests.length = 0;
  app.model.script = (request, step) => {
    // The server keeps its requests, and collecting a long run's garbage would delay its own clock.
    request.messages = [];
    return step < steps ? replyAt(step) : say('Done.');
  };
  const before = app.model.gaps.length;
  const halt = await app.send(prompt);
  const results = (await app.ax.page(app.session, { limit: steps * 10 }))
    .filter((event) => event.type === 'call-finished')
    .filter(({ seq }) => seq > earlier);
  const failure = results.find(({ result }) => result.failure);
  if (failure || results.length !== steps)
    throw new Error(`${results.length} of ${steps} calls ran. ${failure?.result.text ?? JSON.stringify(halt)}`);
  // The very first request follows no reply, and any other run's first follows the run before it.
  const first = before === 0 ? 0 : before + 1;
  return app.model.gaps.slice(first, first + steps);
}

const play: typeof playOn = (app, ...run) => app.newSession().then(() => playOn(app, ...run));

const timesOf = (gaps: { ms: number }[]) => gaps.map(({ ms }) => ms);

await withPlainApp({ files, contextTokens: 10_000_000 }, async (app) => {
  const setRules = (rules: object) => app.ax.updateSettings({ permissions: { defaultMode: 'acceptEdits', ...rules } });
  const rows: Row[] = [];
  for (const [kind, replyAt] of Object.entries(KINDS)) {
    await play(app, 30, replyAt);
    const times = { plain: [] as number[], ruled: [] as number[] };
    for (let round = 0; round < rounds; round++) {
      // The order alternates, so that warming up and drift favour neither.
      for (const side of round % 2 ? (['ruled', 'plain'] as const) : (['plain', 'ruled'] as const)) {
        await setRules(side === 'ruled' ? RULES : {});
        times[side].push(...timesOf(await play(app, STEPS, replyAt)));
      }
    }
    rows.push({
      work: `A step: ${kind}`,
      unit: 'ms',
      ours: { name: '200 rules', samples: times.ruled },
      against: { name: 'none', samples: times.plain },
      goal: { ratio: 1.1 },
    });
  }

  // Two controls tell the request's cost from the session's: as long a session with a small request, and a short
  // session with a request of as many bytes.
  await setRules({});
  // A limit of its own keeps a second read of a note from being the same call.
  const readNote = (step: number) => call('Read', { file_path: noteOf(step), limit: 10 + step });
  const long = await play(app, LONG_MESSAGES / 2, readNote);
  await app.ax.compact(app.session);
  const compacted = await playOn(app, TAIL, readNote);
  const sizeOf = (gaps: { bytes: number }[]) => median(gaps.map(({ bytes }) => bytes));
  const [early, late] = [long.slice(0, TAIL), long.slice(-TAIL)];
  const control = await play(app, TAIL, readNote, 'word '.repeat((sizeOf(late) - sizeOf(early)) / 5));
  const side = (gaps: typeof long) => ({
    name: `${Math.round(sizeOf(gaps) / 1000)} KB request`,
    samples: timesOf(gaps),
  });
  const sessions = {
    [`A read at ${LONG_MESSAGES.toLocaleString('en')} messages, against a new session`]: [late, early],
    'The same, against few messages in as large a request': [late, control],
    'The long session once compacted, against a new one': [compacted, early],
  };
  for (const [work, [ours = [], against = []]] of Object.entries(sessions))
    rows.push({ work, unit: 'ms', ours: side(ours), against: side(against) });
  report(rows);
});
