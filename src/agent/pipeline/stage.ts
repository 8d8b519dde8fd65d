import { type Agent, RunEnd } from '../agent.ts';
import { cutMiddle, resultCharactersFor } from '../context/cut.ts';
import { Failure, messageOf } from '../failure.ts';
import { stampOf } from '../gates/stamp.ts';
import type { EventOf } from '../log/events.ts';
import type { CallResult } from '../log/records.ts';
import { interruptedResult, outputPath } from '../log/state.ts';
import { commandLine } from '../permissions/patterns.ts';
import { readRules } from '../permissions/reading.ts';
import type { Layer } from '../ports/files.ts';
import type { ToolContext, ToolEffect, ToolResult } from '../ports/tool.ts';
import type { ValidCall } from './validate.ts';

/** A call that has run where it can harm nothing, and has not been judged yet. */
export type Staged = Omit<EventOf<'call-staged'>, 'seq' | 'at' | 'type' | 'call'> & { effect?: ToolEffect };

export function toolContext(agent: Agent, layer: Layer, call?: string, seen = agent.thread.seen): ToolContext {
  return {
    layer,
    blobs: agent.journal.blobs,
    sandbox: agent.env.sandbox,
    settings: agent.settings,
    signal: agent.signal,
    seen: (path) => seen.get(path),
    resultCharacters: resultCharactersFor(agent.model),
    progress: (text) => agent.env.onProgress(call, text),
  };
}

/** Whatever a tool throws is that call's failure, and not the run's. */
async function attempt(
  agent: Agent,
  { id, tool, input, draft }: ValidCall,
  layer: Layer,
): Promise<ToolResult & { threw?: true }> {
  try {
    return await agent.unlessStopped(tool.run(input, toolContext(agent, layer, id, draft?.seen)));
  } catch (error) {
    if (agent.signal.aborted || error instanceof RunEnd) throw error;
    return { failure: error instanceof Failure ? error.kind : 'failed', text: messageOf(error), threw: true };
  }
}

export async function runOnLayer(agent: Agent, call: ValidCall): Promise<Staged> {
  const { state, tool } = call;
  if (tool.kind === 'outside') return { changes: [], result: { text: '' } };
  // What the user was shown is what is applied. A tool that talks gives the same effect each time.
  if (state.staged && tool.kind !== 'talk') return state.staged;

  const guarded = new Set<string>();
  const layer = agent.openLayer({ overlay: call.draft?.overlay, onGuardedRead: (path) => guarded.add(path) });
  const { commands, redirects, effect, repairs = [], threw, ...result } = await attempt(agent, call, layer);
  for (const repair of repairs) agent.decide({ action: 'repair', call: call.id, ...repair });
  const lines = (nested: boolean) =>
    commands?.filter((each) => Boolean(each.nested) === nested).map(({ argv }) => commandLine(argv));
  return {
    changes: threw ? [] : await layer.changes(),
    result: await keep(agent, result),
    commands: lines(false),
    nestedCommands: lines(true),
    redirects,
    reads: guardedReads(agent, call, [...guarded], result.failure === 'denied'),
    effect,
  };
}

/** A command goes on past a file that it may not read. The refusal is logged, and what it did read is judged. */
function guardedReads(agent: Agent, { id }: ValidCall, paths: string[], refused: boolean): string[] | undefined {
  if (!paths.length) return undefined;
  if (refused) return paths;
  const rulingFor = readRules(agent.rules);
  const denials = paths.flatMap((path) => rulingFor(path) ?? []).filter(({ behavior }) => behavior === 'deny');
  for (const { reason, layer } of denials.slice(0, 5))
    agent.decide({ action: 'notice', kind: 'denied', call: id, message: `${reason} (${layer})` });
  return paths.filter((path) => rulingFor(path)?.behavior === 'ask');
}

export const hasHooksAfter = ({ settings: { hooks } }: Agent): boolean =>
  Boolean(hooks.PostToolUse?.length || hooks.PostToolUseFailure?.length);

/** A call that reaches outside is sent at most once: after a kill, the model is told that it may have happened. */
export async function runOutside(agent: Agent, call: ValidCall): Promise<CallResult> {
  if (call.state.sent) return interruptedResult(agent.state, call.state);
  agent.append({ type: 'call-sent', call: call.id });
  await agent.journal.commit();
  const { commands, redirects, effect, repairs, threw, ...raw } = await attempt(agent, call, agent.openLayer());
  const result = await keep(agent, raw);
  // Hooks may take long, and a kill meanwhile must not lose what came back.
  if (hasHooksAfter(agent)) agent.append({ type: 'call-staged', call: call.id, changes: [], result, returned: true });
  return result;
}

async function keep(agent: Agent, result: CallResult): Promise<CallResult> {
  const stamp = result.reports?.length ? await stampOf(agent.openLayer(), result.reports) : undefined;
  return keepWhole(agent, { ...result, stamp });
}

/** Cuts a long result for the model, and keeps all of it for the user and for a later Read. */
export async function keepWhole(agent: Agent, result: CallResult): Promise<CallResult> {
  const most = resultCharactersFor(agent.model);
  // A tool that pages by itself may add a line to say where to go on.
  if (result.text.length <= most + 500) return result;
  const text = agent.journal.hide(result.text);
  const whole = await agent.journal.blobs.put(new TextEncoder().encode(text));
  return { ...result, text: cutMiddle(text, most, `; Read ${outputPath(whole)} for all of it`), whole };
}
