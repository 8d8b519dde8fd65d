import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { killGroup } from '../../test/driver/browser.ts';
import { diskFolder } from '../../test/driver/disk.ts';
import { type ChatRequest, type ScriptedModel, serveModel } from '../../test/driver/model.ts';
import { type Reply, say } from '../../test/driver/replies.ts';
import type { PlainApp } from '../driver/plain-app.ts';
import { toolsFolder } from '../driver/tools.ts';
import type { Call, Input, Program } from './programs.ts';

const PROMPT = 'The totals on invoices are wrong. Find out why, fix it, and run the tests.';

/** An agent, ours or a peer, at work in the one folder. */
export interface Contestant {
  name: string;
  model: ScriptedModel;
  translate(call: Call): Call;
  /** Gives it the prompt in a new session, or goes on with the last. Resolves to whether it reports success. */
  start(how?: 'resume'): Promise<{ since: number; ended: Promise<boolean> }>;
  kill(): Promise<unknown>;
}

export function ourContestant(app: PlainApp): Contestant {
  return {
    name: 'AX Copilot',
    model: app.model,
    translate: (call) => call,
    kill: () => app.kill(),
    async start(how) {
      await (how ? app.start() : app.newSession());
      const since = performance.now();
      const ended = (how ? app.resume() : app.send(PROMPT)).then(
        (halt) => halt.state === 'ended' && ['verified', 'answered'].includes(halt.verdict),
      );
      return { since, ended };
    },
  };
}

export async function peerContestant(program: Program, root: string): Promise<Contestant> {
  const model = await serveModel([], program.speak);
  const home = diskFolder(join(root, '..', `home-${program.command}`), program.home(model)).path;
  const env = { PATH: process.env.PATH, HOME: home, PWD: root, ...program.env(model) };
  const command = join(toolsFolder(), 'node_modules/.bin', program.command);
  let kill = async () => {};
  return {
    name: program.name,
    model,
    translate: (call) => program.translate(call, root),
    kill: () => kill(),
    async start(how) {
      const since = performance.now();
      // In a process namespace of its own, so that a kill takes the commands that it started too, as a power cut would.
      const args = [
        '--pid',
        '--kill-child',
        '--mount-proc',
        command,
        ...program.args,
        PROMPT,
        ...(how ? ['--continue'] : []),
      ];
      const child = spawn('unshare', args, { cwd: root, env, stdio: 'ignore', detached: true });
      const ended = once(child, 'exit').then(([code]) => code === 0);
      kill = async () => {
        if (child.pid && child.exitCode === null) killGroup(child.pid);
        await ended;
      };
      return { since, ended };
    },
  };
}

export const inWordsOf = ({ translate }: Contestant, reply: Reply): Reply => ({
  ...reply,
  calls: reply.calls?.map(({ name, input }) => translate({ name, input: input as Input })),
});

export interface Played {
  success: boolean;
  requests: ChatRequest[];
  /** From each reply's end to the next request. */
  gaps: number[];
  /** From the launch, or our `send`, to the first request, to the last, and to the end. */
  ms: { first: number; last: number; end: number };
}

/** Plays the replies as they are, then says that the work is done. Unless `keep` is set, only the last request is kept. */
export async function play(contestant: Contestant, replies: Reply[], { keep = false } = {}): Promise<Played> {
  const { model } = contestant;
  const arrivals: number[] = [];
  model.requests.length = 0;
  model.script = (_, step) => {
    arrivals.push(performance.now());
    // Collecting a long run's garbage would delay the server's own clock.
    if (!keep && step) model.requests[step - 1] = { messages: [] };
    return replies[step] ?? say('Done.');
  };
  const { since, ended } = await contestant.start();
  const success = await ended;
  const end = performance.now() - since;
  const [first, last] = [arrivals[0], arrivals.at(-1)];
  if (!first || !last) throw new Error(`${contestant.name} made no request.`);
  const gaps = model.gaps.slice(model.gaps.length - arrivals.length + 1).map(({ ms }) => ms);
  return { success, requests: [...model.requests], gaps, ms: { first: first - since, last: last - since, end } };
}
