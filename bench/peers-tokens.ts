// What each agent asks of the model's server: the size of its first request, and the prompt tokens that llama.cpp computes.
import type { ChatRequest } from '../test/driver/model.ts';
import type { Reply } from '../test/driver/replies.ts';
import { firstRequest, MOST_BYTES, setProfile } from './driver/first-request.ts';
import { type Row, report } from './driver/report.ts';
import { withArena } from './peers/arena.ts';
import { type Contestant, inWordsOf, play } from './peers/contestant.ts';
import { computedTokens } from './peers/llama.ts';
import { LONG_TASK, TASK } from './peers/project.ts';
import { sidesOf, versus } from './peers/rows.ts';

const kilobytes = (request?: ChatRequest) => Buffer.byteLength(JSON.stringify(request)) / 1000;

await withArena(async ({ app, ours, interleave }) => {
  async function record(task: Reply[], contestants?: Contestant[]) {
    const playTask = async (contestant: Contestant) => {
      const replies = task.map((reply) => inWordsOf(contestant, reply));
      const { requests, success } = await play(contestant, replies, { keep: true });
      if (!success || requests.length !== task.length + 1) throw new Error(`${contestant.name} did not do the task.`);
      return requests;
    };
    return interleave(1, playTask, contestants);
  }
  async function tokensOf(recorded: Awaited<ReturnType<typeof record>>) {
    const counts = new Map<Contestant, number[]>();
    for (const [contestant, sessions] of recorded) counts.set(contestant, await computedTokens(sessions));
    return sidesOf(counts, (count) => count);
  }

  const rows: Row[] = [];
  let sizes: Row['peers'];
  for (const [name, task] of Object.entries({ 'the task': TASK, [`${LONG_TASK.length} steps`]: LONG_TASK })) {
    await setProfile(app, 'full');
    const recorded = await record(task);
    sizes ??= sidesOf(recorded, ([first]) => kilobytes(first)).peers;
    const full = { work: `Prompt tokens for ${name}`, unit: 'tokens' as const, ...(await tokensOf(recorded)) };
    await setProfile(app, 'compact');
    const compact = (await tokensOf(await record(task, [ours]))).ours;
    rows.push(
      versus({ ...full, goal: { ratio: 1 / 2 } }, 'Claude Code'),
      versus({ ...full, goal: { ratio: 1 / 2 } }, 'opencode'),
      versus({ ...full, work: `${full.work}, compact profile`, ours: compact, goal: { ratio: 1 } }, 'pi'),
    );
  }
  for (const profile of ['full', 'compact'] as const) {
    const { bytes, tools, skills } = await firstRequest(app, profile);
    rows.push({
      work: `First request, ${profile} profile (${tools} tools, ${skills} skills)`,
      unit: 'KB',
      ours: { name: ours.name, samples: [bytes / 1000] },
      peers: sizes,
      goal: { atMost: MOST_BYTES[profile] / 1000 },
    });
  }
  report(rows);
});
