import type { Agent } from '../agent.ts';
import type { CallState } from '../log/state.ts';
import type { Work } from '../subagents.ts';
import { advanceCall } from './road.ts';

/** Runs the open calls of the thread's last reply. Neighbours that only read, or that are subagents, go side by side. */
export async function finishCalls(agent: Agent, work: Work): Promise<'waiting' | 'finished'> {
  const company = ({ call }: CallState) =>
    call.name === 'Agent'
      ? 'subagents'
      : agent.tools.find(({ name }) => name === call.name)?.kind === 'look'
        ? 'reads'
        : undefined;
  const open = agent.thread.last?.calls.filter(({ finished }) => !finished) ?? [];
  while (open[0]) {
    const kind = company(open[0]);
    const other = kind ? open.findIndex((call) => company(call) !== kind) : 1;
    const batch = open.splice(0, other < 0 ? open.length : other);
    agent.signal.throwIfAborted();
    // All must have come to rest before an error ends the run, or one would write to the log after its end.
    for (const outcome of await Promise.allSettled(batch.map((call) => advanceCall(agent, call, work))))
      if (outcome.status === 'rejected') throw outcome.reason;
    if (batch.some(({ finished }) => !finished)) return 'waiting';
  }
  return 'finished';
}
