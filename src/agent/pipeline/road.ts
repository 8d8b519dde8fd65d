import type { Agent } from '../agent.ts';
import { Failure, type FailureKind } from '../failure.ts';
import { applyChanges } from '../log/apply.ts';
import type { CallResult } from '../log/records.ts';
import { type CallState, interruptedResult } from '../log/state.ts';
import type { Work } from '../subagents.ts';
import { authorize, checkScope, hasBegun } from './authorize.ts';
import { afterCall, beforeCall, heedStop, stageOnce } from './call-hooks.ts';
import { performEffect } from './effects.ts';
import { runOutside, type Staged } from './stage.ts';
import { type Draft, type ValidCall, validate } from './validate.ts';

/** The road of every tool call, the main agent's and a subagent's alike. Each stage skips what the log already holds. */
async function travel(agent: Agent, state: CallState, work: Work): Promise<CallResult | 'waiting'> {
  const [call, staged] = await tryOut(agent, state);
  const permission = await authorize(agent, call, staged);
  heedStop(agent, call);
  if (permission === 'waiting') return 'waiting';
  if (permission === 'new-input') return travel(agent, state, work);

  const result = await takeEffect(agent, call, staged, work);
  return result === 'waiting' ? result : afterCall(agent, call, result);
}

/** The part of the road on which nothing is changed yet. */
export async function tryOut(agent: Agent, state: CallState, draft?: Draft): Promise<[ValidCall, Staged]> {
  const { id, input, repairs = [] } = state.call;
  for (const repair of repairs) agent.decide({ action: 'repair', call: id, ...repair });
  const asked = { ...validate(agent, state, input), draft };
  checkScope(agent, asked);
  heedStop(agent, asked);
  const call = await beforeCall(agent, asked);
  heedStop(agent, call);
  return [call, await stageOnce(agent, call)];
}

async function takeEffect(
  agent: Agent,
  call: ValidCall,
  { changes, result, effect }: Staged,
  work: Work,
): Promise<CallResult | 'waiting'> {
  if (call.tool.kind === 'outside') return runOutside(agent, call);
  if (changes.length) {
    const proposal = { id: call.id, by: 'call' as const, thread: agent.thread.id || undefined, changes };
    const problem = await applyChanges(agent.journal, agent.env.folder, proposal);
    if (problem) return notApplied(problem);
  }
  return effect ? performEffect(agent, call, effect, result, work) : result;
}

export const notApplied = ({ kind, message }: { kind: FailureKind; message: string }): CallResult => ({
  failure: kind,
  text: `Nothing was changed. ${message}`,
});

/** Takes a call to its result, or to the point where it waits for the user. */
export async function advanceCall(agent: Agent, state: CallState, work: Work): Promise<void> {
  const started = performance.now();
  const result = await unlessFailed(agent, state, travel(agent, state, work));
  if (result && result !== 'waiting') finishCall(agent, state, result, started);
}

/** A `Failure` on the way becomes the call's result. */
export async function unlessFailed<Value>(
  agent: Agent,
  state: CallState,
  going: Promise<Value>,
): Promise<Value | undefined> {
  const started = performance.now();
  try {
    return await going;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // The tool may be gone after a restart. A refusal would then hide what has happened, and invite it again.
    const result = hasBegun(agent, state)
      ? interruptedResult(agent.state, state)
      : { failure: error.kind, text: error.message };
    finishCall(agent, state, result, started);
  }
}

export function finishCall(agent: Agent, { call }: CallState, result: CallResult, started = performance.now()): void {
  if (result.failure && result.failure !== 'failed' && result.failure !== 'denied')
    agent.decide({
      action: 'remedy',
      kind: result.failure,
      call: call.id,
      message: result.text.slice(0, 300).toWellFormed(),
    });
  agent.append({ type: 'call-finished', call: call.id, result, ms: Math.round(performance.now() - started) });
}
