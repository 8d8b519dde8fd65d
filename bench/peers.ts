// What a user waits for, in the built app and in Claude Code, opencode and pi, with one script in one folder.
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { textOf } from '../test/driver/model.ts';
import { bash, type Reply, read, write } from '../test/driver/replies.ts';
import { type Row, report, side } from './driver/report.ts';
import { type Arena, withArena } from './peers/arena.ts';
import { bareWorker } from './peers/bare-worker.ts';
import { type Contestant, inWordsOf, play } from './peers/contestant.ts';
import { install, openBarePage, openInBrowser, openWithBrowser, PAUSE_MS } from './peers/opening.ts';
import { noteOf, TASK } from './peers/project.ts';
import { sidesOf, versus } from './peers/rows.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' }, alone: { type: 'boolean' } },
});
const ROUNDS = Number(values.rounds);
const STEP_ROUNDS = 3;
const STEPS = 100;

async function task({ app, folder, ours, interleave }: Arena): Promise<Row[]> {
  async function time(contestant: Contestant) {
    const { success, requests, ms } = await play(
      contestant,
      TASK.map((reply) => inWordsOf(contestant, reply)),
    );
    const isDone =
      folder.text('src/money.js').includes('floor') && JSON.stringify(requests.at(-1)).includes('5 passed');
    if (!success || !isDone || requests.length !== TASK.length + 1)
      throw new Error(`${contestant.name} did not do the task: ${requests.at(-1)?.messages.map(textOf).at(-1)}`);
    // A peer's launch and exit are left out. Ours runs from `send` to the verdict.
    return contestant === ours ? ms.end : ms.last - ms.first;
  }
  await interleave(1, time);
  const used = sidesOf(await interleave(ROUNDS, time), (ms) => ms);
  const afterOpening = async () => {
    await app.start();
    await setTimeout(PAUSE_MS);
    return time(ours);
  };
  const fresh = sidesOf(await interleave(ROUNDS, afterOpening, [ours]), (ms) => ms).ours;
  const goal = { ratio: 1 / 5 };
  return [
    versus({ work: 'The whole task', unit: 'ms', ...used, goal }),
    versus({ work: 'The whole task, first after starting the browser', unit: 'ms', ...used, ours: fresh, goal }),
  ];
}

async function steps({ app, folder, ours, peers, interleave }: Arena): Promise<Row[]> {
  const kinds: Record<string, (step: number) => Reply> = {
    read: (step) => read(noteOf(step)),
    write: (step) => write(`out/${step}.txt`, `Step ${step}\n`),
    '`echo`': (step) => bash(`echo Step-$((${step}))`),
  };
  const rows: Row[] = [];
  for (const [kind, replyAt] of Object.entries(kinds)) {
    const replies = Array.from({ length: STEPS }, (_, step) => replyAt(step));
    const calls = replies.flatMap(({ calls = [] }) => calls);
    const paths = calls.map(({ input }, step) => (input as { file_path?: string }).file_path ?? `Step-${step}`);
    const bare = bareWorker(app, calls[0]?.name ?? '', paths);
    const time = async (contestant: Contestant) => {
      const { requests, gaps } = await play(
        contestant,
        replies.map((reply) => inWordsOf(contestant, reply)),
      );
      const last = STEPS - 1;
      const shown = new RegExp(`Note ${last} holds|Step-${last}`).test(JSON.stringify(requests.at(-1)));
      if (!shown && !folder.has(`out/${last}.txt`))
        throw new Error(`${contestant.name} did not make the last ${kind}.`);
      return gaps;
    };
    const results = await interleave(STEP_ROUNDS, time, [ours, ...peers, bare]);
    const floor = side(bare.name, results.get(bare)?.flat());
    results.delete(bare);
    const row = { work: `A step: ${kind}`, unit: 'ms' as const, ...sidesOf(results, (gaps) => gaps) };
    rows.push(versus({ ...row, goal: { ratio: 1 / 2 } }, 'Claude Code'));
    if (kind !== 'write') rows.push(versus({ ...row, goal: { ratio: 1 } }, 'pi'));
    rows.push(versus({ ...row, work: `The floor under a step: ${kind}`, ours: floor }));
  }
  return rows;
}

async function opening({ app, ours, interleave }: Arena): Promise<Row[]> {
  await app.newSession();
  const results = await interleave(ROUNDS, async (contestant) =>
    contestant === ours
      ? [await openBarePage(app), await openWithBrowser(app), await openInBrowser(app)]
      : [(await play(contestant, [])).ms.first],
  );
  const sidesAt = (index: number) => sidesOf(results, (times) => times[index] ?? times);
  return [
    versus({ work: 'Opening the installed app', unit: 'ms', ...sidesAt(2), goal: { ratio: 1 / 2 } }),
    versus({ work: 'Opening it, with the start of the browser', unit: 'ms', ...sidesAt(1) }),
    versus({ work: 'The floor: opening a bare page with a worker and a database', unit: 'ms', ...sidesAt(0) }),
  ];
}

await withArena(async (arena) => {
  await install(arena.app);
  // For tuning: `--alone` leaves the peers out, and `task`, `steps` or `opening` the other parts.
  if (values.alone) arena.peers.length = 0;
  const rows: Row[] = [];
  for (const [name, measure] of Object.entries({ task, steps, opening }))
    if (!positionals.length || positionals.includes(name)) {
      console.log(name);
      rows.push(...(await measure(arena)));
    }
  report(rows);
});
