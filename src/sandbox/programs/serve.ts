import { messageOf } from '../../agent/failure.ts';
import { type Channel, serveWorker } from '../channel.ts';
import type { Program } from '../program.ts';
import type { ProgramHost, ProgramJob, ProgramOutcome, ProgramWorker } from '../protocol.ts';
import { Attempt, type Child, type Need, type Retries } from './attempt.ts';
import { Mirror } from './mirror.ts';

/** How often an attempt may differ from the one before it, as when a command holds the time of day. */
const MOST_DIVERGENCES = 3;

const randomValues = crypto.getRandomValues.bind(crypto);
const state = new Uint32Array(4);

/** Marsaglia's xorshift128. Every attempt draws the same numbers, so that it meets its child processes again. */
function random(): number {
  const [x = 0, , , w = 0] = state;
  const t = x ^ (x << 11);
  state.copyWithin(0, 1);
  state[3] = w ^ (w >>> 19) ^ t ^ (t >>> 8);
  return state[3] / 2 ** 32;
}

function retriesOn(mirror: Mirror, host: Channel<ProgramHost, ProgramWorker>): Retries {
  const children: Child[] = [];
  const missed = new Set<string>();
  let divergences = 0;
  async function supply(need: Need): Promise<void> {
    if ('miss' in need) {
      const miss = JSON.stringify(need.miss);
      if (missed.has(miss)) throw new Error(`${need.miss.path} could not be brought into the sandbox.`);
      missed.add(miss);
      mirror.learn(await host.call('miss', need.miss));
    } else {
      if (children.splice(need.index).length > 0 && ++divergences > MOST_DIVERGENCES)
        throw new Error('A child process must get the same command each time. Pass what varies in a file or on stdin.');
      const { command, surroundings, edits } = need;
      children.push({ command, ...(await host.call('shell', command, surroundings, edits)) });
    }
    await host.call('printed', null);
  }
  // A need that one part could not have met is not tried a second time for the whole program.
  let supplied = Promise.resolve();
  return { children, random: state, supply: (need) => (supplied = supplied.then(() => supply(need))) };
}

async function runToEnd(
  program: Program,
  job: ProgramJob,
  mirror: Mirror,
  host: Channel<ProgramHost, ProgramWorker>,
): Promise<ProgramOutcome> {
  const seed = randomValues(new Uint32Array(4));
  const retries = retriesOn(mirror, host);
  let retire = false;
  for (;;) {
    state.set(seed);
    const attempt = new Attempt(job, mirror, host, retries);
    const exitCode = await program(attempt.process).catch((error) => {
      attempt.process.stderr(`${job.argv[0]}: ${messageOf(error)}\n`);
      return 1;
    });
    const outcome = attempt.end(exitCode);
    retire ||= attempt.retire;
    if (!attempt.need) return { ...outcome, touched: [...mirror.touched], retire };
    await retries.supply(attempt.need);
  }
}

/** Makes this worker run the given programs, one at a time. */
export function servePrograms(programs: Record<string, Program>): void {
  Math.random = random;
  const mirror = new Mirror();
  serveWorker<ProgramHost, ProgramWorker>((host) => ({
    ready() {},
    run(job, { findings, keepPackages }) {
      const program = programs[job.argv[0] ?? ''];
      if (!program) throw new Error('This version has no such program.');
      mirror.begin(keepPackages);
      mirror.learn(findings);
      return runToEnd(program, job, mirror, host);
    },
  }));
}
