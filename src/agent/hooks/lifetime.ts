import type { Agent } from '../agent.ts';
import { LIMITS } from '../limits.ts';
import { notesSinceReply } from '../log/state.ts';
import { runHooks } from './run.ts';

export async function runSessionStartHooks(
  agent: Agent,
  source: 'startup' | 'resume' | 'compact',
  seq?: number,
): Promise<void> {
  await runHooks(agent, 'SessionStart', { occasion: `${source}@${seq ?? 0}`, subject: source, payload: { source } });
}

/** Hooks may send the model back to work, but only so often in a run. */
export async function runStopHooks(agent: Agent): Promise<'may-stop' | 'go-on'> {
  const { thread, run } = agent;
  const event = thread.subagent ? 'SubagentStop' : 'Stop';
  const occasion = String(thread.last?.seq);
  const earlier = run.events.flatMap((ran) =>
    ran.type === 'hook-ran' &&
    ran.hook === event &&
    ran.effects.context &&
    (ran.thread ?? '') === thread.id &&
    ran.occasion !== occasion
      ? ran.occasion
      : [],
  );
  const blocks = new Set(earlier).size;
  const payload = { stop_hook_active: blocks > 0, last_assistant_message: thread.last?.reply.text };
  const effects = await runHooks(agent, event, {
    occasion,
    subject: thread.subagent?.agent,
    payload,
    muted: blocks >= LIMITS.stopHookBlocks,
  });
  const sentBack = notesSinceReply(thread).some(({ label }) => label === event);
  return sentBack && !effects.some(({ stop }) => stop) ? 'go-on' : 'may-stop';
}
