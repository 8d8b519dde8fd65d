// Looks for input on which a parser's time grows faster than its length: one unit of its language, over and over.
import { Script } from 'node:vm';
import fc from 'fast-check';
import { messageOf } from '../src/agent/failure.ts';
import { PARSERS, type Parser } from '../test/fuzz/parsers.ts';

const [tries = '100', seed = '1', only = ''] = process.argv.slice(2);
const LENGTH = 8000;
const FACTOR = 8;
/** Three times what linear growth would give, and well under the square's. */
const MOST_GROWTH = 3 * FACTOR;
const NOTICEABLE_MS = 4;
const SHOWN = 6;

const call = new Script('work()');

/** Time on the processor, which other work on the machine does not change. */
async function msOf({ parse }: Parser, text: string): Promise<number> {
  const before = process.cpuUsage();
  await call.runInNewContext({ work: () => parse(text) }, { timeout: 5000 });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function faultOf(parser: Parser, [opening, unit, end]: string[]): Promise<string | undefined> {
  const time = (length: number) => msOf(parser, opening + unit.repeat(length / unit.length) + end);
  try {
    if ((await time(LENGTH)) < NOTICEABLE_MS) return undefined;
    const short = Math.min(await time(LENGTH), await time(LENGTH));
    for (const _ of ['once', 'again'])
      if ((await time(LENGTH * FACTOR)) < Math.max(short, 1) * MOST_GROWTH) return undefined;
    return 'grows faster than its input';
  } catch (error) {
    return messageOf(error).slice(0, 80);
  }
}

for (const [name, parser] of Object.entries(PARSERS).filter(([name]) => name.includes(only))) {
  const piece = fc.constantFrom(...parser.pieces);
  const some = (minLength: number) => fc.array(piece, { minLength, maxLength: 3 }).map((all) => all.join(''));
  const opening = fc.constantFrom('', ...parser.openings);
  const shapes = fc.sample(fc.tuple(opening, fc.oneof(piece, some(2)), some(0)), {
    seed: Number(seed),
    numRuns: Number(tries),
  });
  const faults: string[] = [];
  for (const shape of shapes) {
    const fault = faults.length < SHOWN && (await faultOf(parser, shape));
    if (fault) faults.push(`  ${JSON.stringify(shape)}: ${fault}`);
  }
  console.log([`${name}: ${faults.length ? 'FAULTS' : `none in ${tries} shapes`}`, ...faults].join('\n'));
  if (faults.length) process.exitCode = 1;
}
