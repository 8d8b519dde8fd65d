// The calls made from one patch. Each meets its own hooks and rules, and all of them take effect or none does.
import type { Agent } from '../agent.ts';
import { applyChanges } from '../log/apply.ts';
import { seeChange } from '../log/fold.ts';
import type { CallResult, Change } from '../log/records.ts';
import { type CallState, changeSetOf } from '../log/state.ts';
import { authorize } from './authorize.ts';
import { afterCall, heedStop, withHookInput } from './call-hooks.ts';
import { finishCall, notApplied, tryOut, unlessFailed } from './road.ts';
import type { Staged } from './stage.ts';
import { type Draft, type ValidCall, validate } from './validate.ts';

type Outcome = Change[] | 'waiting' | 'failed';

const WITHHELD: CallResult = {
  failure: 'failed',
  text: 'Not made: this is part of a patch, and another part failed, so no file was changed. Mend that part, and send all of them again.',
};

/** Runs each part on what those before it wrote, and has all judged. Returns their net change. */
async function propose(agent: Agent, parts: CallState[]): Promise<Outcome> {
  const draft: Draft = { overlay: new Map(), seen: new Map(agent.thread.seen) };
  const net = new Map<string, Change>();
  const tried: [ValidCall, Staged][] = [];
  let judged = 0;

  const judge = async (some: typeof tried): Promise<Outcome | undefined> => {
    for (const [call, staged] of some) {
      const permission = (await unlessFailed(agent, call.state, authorize(agent, call, staged))) ?? 'failed';
      heedStop(agent, call);
      if (permission !== 'granted') return permission === 'new-input' ? propose(agent, parts) : permission;
    }
  };

  for (const state of parts) {
    const part = await unlessFailed(agent, state, tryOut(agent, state, draft));
    if (!part) return 'failed';
    const [call, staged] = part;
    if (staged.result.failure) {
      const instead = await judge([[call, { ...staged, changes: [] }]]);
      if (!instead) finishCall(agent, state, await afterCall(agent, call, staged.result));
      return instead ?? 'failed';
    }
    tried.push(part);
    // Questions wait until all parts are known to fit, except about a guarded file, which a later failure could quote.
    if (staged.reads?.length || state === parts.at(-1)) {
      const instead = await judge(tried.slice(judged));
      if (instead) return instead;
      judged = tried.length;
    }
    for (const change of staged.changes) {
      net.set(change.path, { ...change, before: (net.get(change.path) ?? change).before });
      draft.overlay.set(change.path, change.after);
      seeChange(draft.seen, change);
    }
  }
  for (const [{ id, state }, { effect: _, ...logged }] of tried)
    if (!state.staged) agent.append({ ...logged, type: 'call-staged', call: id });
  return [...net.values()].filter(({ before, after }) => before !== after);
}

async function resultOf(agent: Agent, state: CallState, result: CallResult): Promise<CallResult> {
  return afterCall(agent, withHookInput(agent, validate(agent, state, state.call.input)), result);
}

/** Takes all parts to their results, or to the point where one waits for the user. */
export async function advancePatch(agent: Agent, id: string): Promise<void> {
  const parts = agent.thread.last?.calls.filter(({ call }) => call.patch === id) ?? [];
  const changes =
    changeSetOf(agent.state, { id })?.accepted.changes ??
    (parts.some(({ finished }) => finished) ? 'failed' : await propose(agent, parts));
  if (changes === 'waiting') return;
  const open = parts.filter(({ finished }) => !finished);
  if (changes === 'failed') {
    for (const state of open) finishCall(agent, state, WITHHELD);
    return;
  }
  const proposal = { id, by: 'call' as const, thread: agent.thread.id || undefined, changes };
  const problem = await applyChanges(agent.journal, agent.env.folder, proposal);
  for (const state of open) {
    const own = problem ? notApplied(problem) : (state.staged as Staged).result;
    const result = await unlessFailed(agent, state, resultOf(agent, state, own));
    if (result) finishCall(agent, state, result);
  }
}
