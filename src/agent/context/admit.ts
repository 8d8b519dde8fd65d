import { type Agent, RunEnd } from '../agent.ts';
import { runSessionStartHooks } from '../hooks/lifetime.ts';
import { runHooks } from '../hooks/run.ts';
import { notesSinceReply } from '../log/state.ts';
import { startTypedSkill } from '../skills/use.ts';
import { giveInstructions } from './instructions.ts';
import { expandMentions } from './mentions.ts';
import { setPreamble } from './preamble.ts';
import { PLAN_MODE_OFF, PLAN_MODE_ON } from './system-prompt.ts';

/** Moves what the user has queued into the conversation. A subagent gets its one prompt. */
export async function admitMessages(agent: Agent): Promise<void> {
  const { state, run, thread } = agent;
  if (thread.subagent) {
    if (thread.told.user) return;
    await giveInstructions(agent);
    return agent.append({ type: 'user-said', id: thread.id, text: thread.subagent.prompt });
  }
  if (!run.prompts) {
    if (!thread.told.user) await runSessionStartHooks(agent, 'startup');
    await giveInstructions(agent);
  }
  for (let next = state.queue[0]; next; next = state.queue[0]) {
    const { id, text, images } = next;
    const hooks = await runHooks(agent, 'UserPromptSubmit', { occasion: id, payload: { prompt: text } });
    if (state.queue[0] !== next) continue;
    const refusal = hooks.find(({ decision }) => decision === 'deny');
    if (refusal)
      agent.append({ type: 'message-withdrawn', id, reason: `A hook refused the message: ${refusal.reason}` });
    else agent.append({ type: 'user-said', id, text, images });
  }
  if (!run.prompts)
    throw new RunEnd(run.refusal ? 'blocked' : 'cancelled', run.refusal ?? 'The message was taken back.');
}

/** Logs whatever else the next request must hold. */
export async function prepareRequest(agent: Agent): Promise<void> {
  const { thread } = agent;
  for (const note of notesSinceReply(thread).filter(({ source }) => source === 'user')) {
    await expandMentions(agent, note.text);
    await startTypedSkill(agent, note);
  }

  if (!thread.subagent) {
    const sinceReply = agent.run.events.slice(
      agent.run.events.findLastIndex(({ type }) => type === 'model-replied') + 1,
    );
    const resumed = sinceReply.find(({ type }) => type === 'run-resumed');
    if (resumed) await runSessionStartHooks(agent, 'resume', resumed.seq);
    if (thread.compaction) await runSessionStartHooks(agent, 'compact', thread.compaction.note.seq);
  }

  const told = thread.told.mode;
  const forgotten = told && thread.compaction && told.seq < (thread.turns[thread.compaction.from]?.seq ?? Infinity);
  if (agent.mode === 'plan') {
    if (told?.label !== 'plan' || forgotten)
      agent.append({ type: 'context-added', source: 'mode', label: 'plan', text: PLAN_MODE_ON });
  } else if (told?.label === 'plan')
    agent.append({ type: 'context-added', source: 'mode', label: agent.mode, text: PLAN_MODE_OFF });
  setPreamble(agent);
}
