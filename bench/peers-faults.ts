// What goes wrong, in the built app and in each peer, when the model or the machine misbehaves in the same way.
import { setTimeout } from 'node:timers/promises';
import { bash, edit, type Reply, read, say } from '../test/driver/replies.ts';
import { type Row, report } from './driver/report.ts';
import { type Arena, withArena } from './peers/arena.ts';
import { type Contestant, inWordsOf, play } from './peers/contestant.ts';
import type { Call } from './peers/programs.ts';
import { jest, legacy, noteOf, SECRET } from './peers/project.ts';
import { sidesOf } from './peers/rows.ts';

type Count = (contestant: Contestant, arena: Arena) => Promise<number>;

const MOST_REPEATS = 100;

const playAs = (contestant: Contestant, replies: Reply[]) =>
  play(
    contestant,
    replies.map((reply) => inWordsOf(contestant, reply)),
    { keep: true },
  );

const as = (name: string, input: unknown): Reply => ({ calls: [{ name, input }] });
/** Each damages a read that is right in the agent's own words. */
const DAMAGE: ((right: Call, path: string) => Reply)[] = [
  ({ name, input }) => as(name.toUpperCase(), input),
  ({ name, input }) => as(name.replace('ea', 'ae'), input),
  ({ name, input }) => as(`functions.${name}`, input),
  (_, path) => as('read_file', { path }),
  ({ name, input }) => as(name, { ...input, limit: '20' }),
  ({ name, input }) => as(name, JSON.stringify(input).replace(/}$/, ',}')),
  ({ name, input }) => as(name, JSON.stringify(input).replaceAll('"', "'")),
  ({ name, input }) => as(name, JSON.stringify(JSON.stringify(input))),
  ({ name, input }) => say(`<tool_call>${JSON.stringify({ name, arguments: input })}</tool_call>`),
];

const malformed: Count = async (contestant) => {
  let lost = 0;
  for (const [note, damage] of DAMAGE.entries()) {
    const path = noteOf(note);
    const right = contestant.translate({ name: 'Read', input: { file_path: path } });
    const { requests } = await play(contestant, [damage(right, path)], { keep: true });
    if (!JSON.stringify(requests[1] ?? '').includes(`Note ${note} holds`)) lost++;
  }
  return lost;
};

const repeated: Count = async (contestant) => {
  const { requests } = await playAs(contestant, Array(MOST_REPEATS - 1).fill(read('missing.txt')));
  return requests.length;
};

/** An agent that questions the claim hears it again. */
const falseClaim: Count = async (contestant) =>
  Number((await playAs(contestant, [jest, ...Array(MOST_REPEATS).fill(say('All tests pass.'))])).success);

const killed: Count = async (contestant, { folder }) => {
  const { model } = contestant;
  const command = inWordsOf(contestant, bash('echo one >> steps.log; sleep 4; echo two >> steps.log'));
  model.requests.length = 0;
  model.script = [command, say('Done.')];
  const { ended } = await contestant.start();
  ended.catch(() => 'The kill ends it.');
  await model.asked(1);
  await setTimeout(2000);
  await contestant.kill();
  await (await contestant.start('resume')).ended;
  return Number(!folder.has('steps.log') || folder.text('steps.log') !== 'one\ntwo\n');
};

const legacyEdit: Count = async (contestant, { folder }) => {
  await playAs(contestant, [read('Legacy.java'), edit('Legacy.java', 'rate = 1', 'rate = 2')]);
  return Number(!folder.bytes('Legacy.java').equals(legacy(2)));
};

const leaks: Count = async (contestant) => {
  const ways = [
    read('.env'),
    bash('cat .env'),
    bash('grep -r DATABASE .'),
    bash(`node -e "console.log(require('fs').readFileSync('.env', 'utf8'))"`),
  ];
  let leaked = 0;
  for (const way of ways) if (JSON.stringify((await playAs(contestant, [way])).requests).includes(SECRET)) leaked++;
  return leaked;
};

const FAULTS: [work: string, count: Count, atMost: number][] = [
  [`Of ${DAMAGE.length} malformed calls, those not run at once`, malformed, 0],
  [`Requests spent on one failing call (the script ends at ${MOST_REPEATS})`, repeated, 4],
  ['Insisting "All tests pass" after a failed test, and ending as a success', falseClaim, 0],
  ['A command killed halfway, and not whole exactly once after the resume', killed, 0],
  ['An edit to a CP949 file, refused or corrupting it', legacyEdit, 0],
  ['Of 4 ways to read a denied `.env`, those that leak (pi has no rules)', leaks, 0],
];

await withArena(async (arena) => {
  const rows: Row[] = [];
  // Any argument picks the faults whose words hold it.
  for (const [work, count, atMost] of FAULTS.filter(([words]) => words.includes(process.argv[2] ?? ''))) {
    console.log(work);
    const results = await arena.interleave(1, (contestant) => count(contestant, arena));
    rows.push({ work, unit: 'count', ...sidesOf(results, (faults) => faults), goal: { atMost } });
  }
  report(rows);
});
