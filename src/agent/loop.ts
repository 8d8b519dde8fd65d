import { type Agent, RunEnd } from './agent.ts';
import { askModel } from './ask-model.ts';
import { admitMessages } from './context/admit.ts';
import { runStopHooks } from './hooks/lifetime.ts';
import { notesSinceReply } from './log/state.ts';
import { finishCalls } from './pipeline/batches.ts';
import { guardLoop } from './recovery/guard.ts';

/** Judges the model's answer. Undefined means that it has sent the model back to work. */
export type Close<Ending> = (agent: Agent) => Promise<Ending | undefined>;

/**
 * Runs one thread until it ends or waits for the user. Each turn asks the log what is left to do, and each stage skips
 * what the log already holds, so resuming after a kill is just running.
 */
export async function work<Ending>(agent: Agent, close: Close<Ending>): Promise<Ending | 'waiting'> {
  for (;;) {
    await agent.refresh();
    if ((await finishCalls(agent, work)) === 'waiting') return 'waiting';
    await admitMessages(agent);
    if (agent.run.stopped) throw new RunEnd('cancelled', `A hook stopped the run: ${agent.run.stopped}`);
    guardLoop(agent);
    if (hasAnswered(agent) && (await runStopHooks(agent)) === 'may-stop') {
      const ending = await close(agent);
      const moreToSay = !agent.thread.subagent && agent.state.queue.length > 0;
      if (ending !== undefined && !moreToSay) return ending;
      continue;
    }
    await askModel(agent);
  }
}

/** The model's last reply called nothing, and nobody but a hook has spoken since. */
function hasAnswered({ thread }: Agent): boolean {
  return thread.last?.calls.length === 0 && notesSinceReply(thread).every(({ source }) => source === 'hook');
}
