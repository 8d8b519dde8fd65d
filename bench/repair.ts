// Repair on public correct calls, and on seeded damage to them.
//   npm run bench -- repair <ShishirPatil/gorilla's berkeley-function-call-leaderboard/bfcl_eval/data> [--seed 1] [--show]
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { z } from 'zod';
import type { Input } from '../src/agent/log/records.ts';
import type { Reply } from '../src/agent/ports/model.ts';
import { repairReply } from '../src/agent/repair/index.ts';
import { python, WRITTEN_FORMS } from '../test/repair/written-forms.ts';
import { type Case, casesIn } from './repair/berkeley.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, show: { type: 'boolean' } },
});
if (!positionals[0]) throw new Error('Give the folder that holds BFCL_v4_simple_python.json.');

let state = Number(values.seed);
function below(limit: number): number {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

const json = JSON.stringify;
const native = (name: string, text: string): Reply => ({ text: '', calls: [{ name, arguments: text }] });
const mapped = (input: Input, change: (key: string, value: unknown) => [string, unknown]) =>
  json(Object.fromEntries(Object.entries(input).map(([key, value]) => change(key, value))));

function mistyped(name: string): string {
  const at = below(name.length - 1);
  const slips = [name[at + 1] + name[at], name[at], name[at] + name[at] + name[at + 1], `x${name[at + 1]}`];
  return name.slice(0, at) + slips[below(slips.length)] + name.slice(at + 2);
}

const DAMAGE: Record<string, (name: string, input: Input) => Reply> = {
  'name in another case': (name, input) => native(name.toUpperCase(), json(input)),
  'name with a typo': (name, input) => native(mistyped(name), json(input)),
  'name with a prefix': (name, input) => native(['functions.', 'tools.', 'default_api:'][below(3)] + name, json(input)),
  'name with a leaked token': (name, input) => native(`${name}<|channel|>commentary`, json(input)),
  'keys in camel case': (name, input) =>
    native(
      name,
      mapped(input, (key, value) => [key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), value]),
    ),
  'values as text': (name, input) =>
    native(
      name,
      mapped(input, (key, value) => [key, typeof value === 'string' ? value : json(value)]),
    ),
  'trailing comma': (name, input) => native(name, json(input).replace(/(?<!\{)\}$/, ',}')),
  'unquoted keys': (name, input) => native(name, json(input, null, 1).replace(/^( +)"(\w+)":/gm, '$1$2:')),
  'missing commas': (name, input) => native(name, json(input, null, 1).replace(/,(?=\n "\w+":)/g, '')),
  'Python literals': (name, input) => native(name, python(input)),
  'encoded twice': (name, input) => native(name, json(json(input))),
  'in a code fence': (name, input) => native(name, `\`\`\`json\n${json(input)}\n\`\`\``),
  'in a wrapper': (name, input) => native(name, json({ arguments: input })),
  ...Object.fromEntries(
    Object.entries(WRITTEN_FORMS).map(([family, write]) => [
      `as text: ${family}`,
      (name: string, input: Input) => ({ text: write(name, input), calls: [] }),
    ]),
  ),
};

const table: Record<string, Record<string, number>> = {};

function count(row: string, { id, tools, name, input }: Case, reply: Reply): void {
  const { calls } = repairReply(reply, tools, { enabled: true });
  const run = calls.filter(({ problem }) => !problem);
  let outcome = 'not run';
  if (run.some((call) => call.name !== name)) outcome = 'wrong tool';
  else if (run.length)
    outcome = run.length === 1 && isDeepStrictEqual(run[0].input, input) ? 'exact' : 'other arguments';
  for (const label of row in DAMAGE ? [row, 'all damage'] : [row]) {
    table[label] ??= { calls: 0, exact: 0, 'not run': 0, 'other arguments': 0, 'wrong tool': 0 };
    table[label].calls++;
    table[label][outcome]++;
  }
  if (values.show && outcome !== (row === 'cut off' ? 'not run' : 'exact'))
    console.log(`${row} | ${outcome} | ${id} | ${json(reply.calls[0] ?? reply.text)} => ${json(run)}`);
}

for (const correct of casesIn(positionals[0])) {
  const { name, input, tools } = correct;
  const whole = native(name, json(input));
  const schema = tools.find((tool) => tool.name === name)?.parameters;
  // Some of the set's answers break their own schema, by zod's judgement and not by ours.
  if (!schema || !z.fromJSONSchema(schema).safeParse(input).success) {
    count('answers that break their schema', correct, whole);
    continue;
  }
  count('correct', correct, whole);
  count('cut off', correct, native(name, json(input).slice(0, 1 + below(json(input).length - 1))));
  for (const [kind, damage] of Object.entries(DAMAGE)) {
    const reply = damage(name, input);
    if (!isDeepStrictEqual(reply, whole)) count(kind, correct, reply);
  }
}
console.table(table);
