import { isDeepStrictEqual } from 'node:util';
import { requestOf } from '../../src/agent/context/request.ts';
import { fold } from '../../src/agent/log/fold.ts';
import { MAIN, threadOf } from '../../src/agent/log/state.ts';
import { hasWork, summaryOf, waitingOf } from '../../src/agent/log/views.ts';
import { Rig } from '../agent/harness.ts';
import type { Scenario } from './scenarios.ts';

/** Does what the scenario's user would do next, from wherever the log stands, until nothing is left. */
async function play(rig: Rig, { prompts = ['Do the task.'], answer }: Scenario): Promise<void> {
  const { session } = rig;
  const { state } = session.journal;
  for (;;) {
    const waiting = waitingOf(state);
    const next = prompts.findIndex((_, index) => !state.messageIds.has(`prompt-${index}`));
    if (waiting)
      await session.perform({
        type: 'answer',
        on: waiting.on,
        call: waiting.call.id,
        answer: answer?.(waiting) ?? { allow: true },
      });
    else if (hasWork(state)) await session.perform({ type: 'resume' });
    else if (next >= 0) await session.perform({ type: 'send', id: `prompt-${next}`, text: prompts[next] });
    else return;
  }
}

const CLOCKS = ['at', 'ms', 'createdAt', 'updatedAt', 'runId', 'stamp', 'estimated'];

/** What must not differ. Left out: clocks, the mark of the resume itself, and the order of calls that run side by side. */
function outcomeOf(rig: Rig) {
  const { events } = rig.store;
  const lanes: Record<string, unknown[]> = {};
  const places = new Map<number, string>();
  for (const event of events.filter(({ type }) => type !== 'run-resumed')) {
    const lane = `${event.thread}/${event.call}`;
    lanes[lane] ??= [];
    places.set(event.seq, `${lane}/${lanes[lane].push(event)}`);
  }
  const steady = (key, value) => {
    if (CLOCKS.includes(key)) return undefined;
    if (key === 'seq' || key === 'through') return places.get(value);
    if (typeof value !== 'string') return value;
    // A hook's occasion may be named after a reply's place in the log, and test runners print their time.
    return (
      key === 'occasion' || key === 'id'
        ? value.replace(/(?<=^|[:@])\d+(?=:\d|$)/, (seq) => places.get(Number(seq)) ?? seq)
        : value
    ).replace(/[\d.]+ ?m?s\b/g, 'time');
  };
  const plain = (value) => JSON.parse(JSON.stringify(value, steady));
  const state = fold(events);
  const { context: _, ...summary } = summaryOf('session', state);
  return {
    state: plain({
      summary,
      seen: [...threadOf(state, MAIN).seen].sort(),
      scratch: [...state.scratch],
      rules: state.sessionRules,
    }),
    history: plain(lanes),
    requests: [
      ...new Set([...rig.requests, requestOf(threadOf(state, MAIN))].map((request) => JSON.stringify(request, steady))),
    ].sort(),
    files: rig.disk.snapshot(),
  };
}

type Cut = (rig: Rig, die: () => void) => void;

const afterEvent =
  (seq: number): Cut =>
  (rig, die) => {
    rig.store.beforeCommit = ({ events, blobs }) => {
      if (events.at(-1).seq < seq) return;
      rig.store.keep({ events: events.filter((event) => event.seq <= seq), blobs });
      die();
    };
  };

const beforeWrite =
  (count: number): Cut =>
  (rig, die) => {
    let left = count;
    rig.disk.beforeWrite = () => left-- === 0 && die();
  };

async function outcomeAfter(cut: Cut, scenario: Scenario) {
  const rig = new Rig(scenario);
  const died = new Promise<'died'>((resolve) =>
    cut(rig, () => {
      rig.disk.kill();
      rig.store.kill();
      resolve('died');
    }),
  );
  if ((await Promise.race([died, play(rig, scenario)])) !== 'died') throw new Error('The run ended before its cut.');
  rig.store.beforeCommit = undefined;
  rig.disk.beforeWrite = () => {};
  rig.restart();
  await play(rig, scenario);
  return outcomeOf(rig);
}

/** Runs a scenario whole, then once for each event and each write, killed there and resumed. */
export async function cutEverywhere(scenario: Scenario) {
  const whole = new Rig(scenario);
  let writes = 0;
  whole.disk.beforeWrite = () => void writes++;
  await play(whole, scenario);
  const expected = outcomeOf(whole);
  const cuts: [string, Cut][] = [
    ...whole.store.events
      .slice(1)
      .map(({ seq, type }): [string, Cut] => [`after event ${seq}, ${type}`, afterEvent(seq)]),
    ...Array.from({ length: writes }, (_, count): [string, Cut] => [`before write ${count + 1}`, beforeWrite(count)]),
  ];
  const mismatches = [];
  for (const [where, cut] of cuts) {
    const actual = await outcomeAfter(cut, scenario);
    if (!isDeepStrictEqual(actual, expected)) mismatches.push({ where, actual });
  }
  return { cuts: cuts.length, mismatches, expected, verdict: whole.state.run?.ended?.verdict };
}
