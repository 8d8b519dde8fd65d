// How long a typed character takes to be painted: in an empty session, and in a long one while a reply streams.
import { setTimeout as sleep } from 'node:timers/promises';
import { call, type Reply, say } from '../test/driver/replies.ts';
import { timeOnScreen } from './driver/on-screen.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';

const MESSAGES = Number(process.argv[2] ?? 2000);
const ROUNDS = 3;
const CHUNKS_PER_SECOND = 100;
/** What the reply already holds when the typing starts: about 5,000 tokens. */
const EARLIER_CHARACTERS = 20_000;

const line = (index: number) => `export const sum${index} = (a, b) => a + b * ${index};\n`;
const passage = (index: number) => `Step ${index} **changes** \`sum\`:\n\n\`\`\`js\n${line(index)}\`\`\`\n\n`;
const KINDS = { prose: passage, 'one block of code': (index: number) => (index ? line(index) : '```js\n') };

async function* stream(piece: (index: number) => string, ended: AbortSignal) {
  let index = 0;
  let earlier = '';
  while (earlier.length < EARLIER_CHARACTERS) earlier += piece(index++);
  yield earlier;
  while (!ended.aborted)
    for (const chunk of piece(index++).match(/.{1,6}/gs) ?? []) yield sleep(1000 / CHUNKS_PER_SECOND, chunk);
}

/** Runs in the page. Each time is from the moment that the key was due until its frame has been drawn. */
async function type() {
  const tasks: number[] = [];
  // The browser reports only tasks of over 50 ms.
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration)));
  observer.observe({ type: 'longtask' });
  const times = [];
  for (let key = 0; key < 40; key++) {
    const pause = 40 + (key % 17);
    const due = performance.now() + pause;
    await new Promise((resolve) => setTimeout(resolve, pause));
    document.querySelector('textarea')?.focus();
    if (!document.execCommand('insertText', false, '가')) throw new Error('The prompt box took no text.');
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - due);
  }
  const longTasks = tasks.length + observer.takeRecords().length;
  observer.disconnect();
  return { times, longTasks };
}

// Each reply is one message, and each of its calls' results another.
const CALLS = 4;
const step = (index: number): Reply => ({
  text: passage(index),
  calls: Array.from(
    { length: CALLS },
    (_, place) => call('Glob', { pattern: `${index}.${place}*` }).calls ?? [],
  ).flat(),
});
const script = [...Array.from({ length: MESSAGES / (CALLS + 1) }, (_, index) => step(index)), say('Done.')];

await withPlainApp({ script, contextTokens: 10_000_000, hosted: { 'sw.js': null } }, async (app) => {
  await app.send();
  const long = app.session;
  const empty = { name: 'empty session', samples: [] as number[] };
  const kinds = Object.entries(KINDS).map(([kind, piece]) => ({
    kind,
    piece,
    times: [] as number[],
    tasks: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    await app.newSession();
    await timeOnScreen(app, { until: [['.welcome button']] });
    empty.samples.push(...(await app.evaluate(type)).times);
    await app.show(long);
    for (const { piece, times, tasks } of kinds) {
      const ending = new AbortController();
      app.model.script = [{ stream: stream(piece, ending.signal) }];
      const running = app.send('Go on.');
      await timeOnScreen(app, { until: [['.transcript-live .hljs-keyword']] });
      await sleep(500);
      const typed = await app.evaluate(type);
      ending.abort();
      await running;
      times.push(...typed.times);
      tasks.push(typed.longTasks);
    }
  }
  const name = `${MESSAGES.toLocaleString('en')} messages`;
  report(
    kinds.flatMap(({ kind, times, tasks }): Row[] => [
      {
        work: `Key to paint, while ${kind} streams`,
        unit: 'ms',
        ours: { name, samples: times },
        against: empty,
        goal: { ratio: 1.2 },
      },
      {
        work: `Tasks over 50 ms in 40 keys, while ${kind} streams`,
        unit: 'count',
        ours: { name, samples: tasks },
        goal: { atMost: 0 },
      },
    ]),
  );
});
