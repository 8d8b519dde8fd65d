import type { Agent } from '../agent.ts';
import type { CallState } from '../log/state.ts';
import type { Work } from '../subagents.ts';
import { advancePatch } from './patch.ts';
import { advanceCall } from './road.ts';

/** Runs the open calls of the thread's last reply. Neighbours that only read, or that are subagents, go side by side. */
export async function finishCalls(agent: Agent, work: Work): Promise<'waiting' | 'finished'> {
  const company = ({ call }: CallState) =>
    call.patch
      ? `patch ${call.patch}`
      : call.name === 'Agent'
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
    const patch = batch[0]?.call.patch;
    const going = patch ? [advancePatch(agent, patch)] : batch.map((call) => advanceCall(agent, call, work));
    // All must have come to rest before an error ends the run, or one would write to the log after its end.
    for (const outcome of await Promise.allSettled(going)) if (outcome.status === 'rejected') throw outcome.reason;
    if (batch.some(({ finished }) => !finished)) return 'waiting';
  }
  return 'finished';
}
