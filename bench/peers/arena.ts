import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import type { DiskFolder } from '../../test/driver/disk.ts';
import { type PlainApp, withPlainApp } from '../driver/plain-app.ts';
import { type Contestant, ourContestant, peerContestant } from './contestant.ts';
import { PROGRAMS } from './programs.ts';
import { FILES, prepareProject } from './project.ts';

/** Time for the browser to finish with the last run, so that it takes no CPU from the next. */
const SETTLE_MS = 300;

export interface Arena {
  app: PlainApp;
  folder: DiskFolder;
  ours: Contestant;
  peers: Contestant[];
  /** Runs `measure` for each agent in turn, on the folder as it first was. Each round starts with another agent. */
  interleave<Result>(
    rounds: number,
    measure: (contestant: Contestant) => Promise<Result>,
    contestants?: Contestant[],
  ): Promise<Map<Contestant, Result[]>>;
}

/** Starts this benchmark again in a network namespace that has only loopback, so that no peer can call home. */
function isolate(): void {
  if (process.env.BENCH_ISOLATED) return;
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const args = [...asRoot, '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command];
  const { status, error } = spawnSync('unshare', args, {
    stdio: 'inherit',
    env: { ...process.env, BENCH_ISOLATED: '1' },
  });
  if (error) throw new Error('Measuring the peers needs Linux, with `unshare` and `ip`.', { cause: error });
  process.exit(status ?? 1);
}

export function withArena<Result>(use: (arena: Arena) => Promise<Result>): Promise<Result> {
  isolate();
  return withPlainApp({ files: FILES, contextTokens: 1_000_000 }, async (app) => {
    const reset = prepareProject(app.folder);
    const ours = ourContestant(app);
    const peers = await Promise.all(PROGRAMS.map((program) => peerContestant(program, app.folder.path)));
    const interleave: Arena['interleave'] = async (rounds, measure, contestants = [ours, ...arena.peers]) => {
      const results = new Map(
        contestants.map((contestant) => [contestant, [] as Awaited<ReturnType<typeof measure>>[]]),
      );
      for (let round = 0; round < rounds; round++) {
        const first = round % contestants.length;
        for (const contestant of [...contestants.slice(first), ...contestants.slice(0, first)]) {
          reset();
          await setTimeout(SETTLE_MS);
          results.get(contestant)?.push(await measure(contestant));
        }
      }
      return results;
    };
    const arena: Arena = { app, folder: app.folder, ours, peers: [...peers], interleave };
    // They have process groups of their own, so Ctrl+C would not reach them.
    process.once('exit', () => void peers.map((peer) => peer.kill()));
    try {
      return await use(arena);
    } finally {
      await Promise.all(peers.map((peer) => peer.kill().then(peer.model.stop)));
    }
  });
}
