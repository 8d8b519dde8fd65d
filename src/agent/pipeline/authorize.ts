import type { Agent } from '../agent.ts';
import { Failure } from '../failure.ts';
import { runHooks } from '../hooks/run.ts';
import type { Ruling } from '../log/records.ts';
import { type CallState, changeSetOf } from '../log/state.ts';
import { type Deed, judge } from '../permissions/judge.ts';
import { judgeScope } from '../permissions/scope.ts';
import { suggestRules } from '../permissions/suggest.ts';
import { hookDecision, occasionOf, withHookInput } from './call-hooks.ts';
import type { Staged } from './stage.ts';
import type { ValidCall } from './validate.ts';

/** Refuses, before any hook sees it, a tool that a skill of this run has not listed. */
export function checkScope(agent: Agent, call: ValidCall): void {
  const ruling = judgeScope(call, agent);
  if (!ruling) return;
  if (!call.state.decided) agent.append({ type: 'permission-decided', call: call.id, ruling });
  throw refusal(ruling);
}

/** The four steps of a permission: request hooks, the final check, granted or denied hooks, and their context. */
export async function authorize(
  agent: Agent,
  call: ValidCall,
  staged: Staged,
): Promise<'granted' | 'waiting' | 'new-input'> {
  const { id, state, tool } = call;
  const { effect: _, ...logged } = staged;
  const deed: Deed = {
    ...staged,
    tool,
    target: call.target,
    input: call.input,
    changed: staged.changes.map(({ path }) => path),
  };
  const rule = () =>
    judgeScope(deed, agent) ?? judge(deed, { rules: agent.rules, mode: agent.mode, hook: hookDecision(agent, id) });

  const first = rule();
  if (!state.decided) {
    if (state.asked) return 'waiting';
    // What a denied call printed stays out of the log, as it stays out of the model's sight.
    const stage = first?.behavior !== 'deny' && (first || staged.changes.length) && tool.kind !== 'outside';
    if (stage && !state.staged) agent.append({ ...logged, type: 'call-staged', call: id });
    if (!first) return 'granted';
    await tellPermissionHooks(agent, call, first, null);
    if (rule()?.behavior === 'ask' || hookDecision(agent, id, 'PermissionRequest')) {
      await runHooks(
        agent,
        'PermissionRequest',
        occasionOf(agent, call, { permission_suggestions: suggestionsFor(deed, first) }),
      );
      if (JSON.stringify(withHookInput(agent, call).input) !== JSON.stringify(call.input)) return 'new-input';
    }
    const ruling = rule() ?? { ...first, behavior: 'allow' as const };
    if (ruling.behavior === 'ask') {
      agent.append({ type: 'permission-asked', call: id, ruling, rules: suggestRules(deed, ruling) });
      return 'waiting';
    }
    const paths = ruling.behavior === 'deny' && deed.changed?.length ? deed.changed : undefined;
    agent.append({ type: 'permission-decided', call: id, ruling, paths });
  } else if (first?.behavior === 'deny' && state.decided.ruling.behavior === 'allow' && !hasBegun(agent, state)) {
    // A rule or a mode that came while the question was open outranks its answer.
    agent.append({ type: 'permission-decided', call: id, ruling: first });
  }

  const { ruling } = state.decided as NonNullable<typeof state.decided>;
  const granted = ruling.behavior === 'allow';
  await tellPermissionHooks(agent, call, { behavior: (rule() ?? ruling).behavior, reason: ruling.reason }, granted);
  if (!granted) throw refusal(ruling);
  return 'granted';
}

/** `granted` is null before the final check. A direct command belongs to no run, and gives its own id for one. */
export function tellPermissionHooks(
  agent: Agent,
  call: ValidCall,
  { behavior, reason }: Pick<Ruling, 'behavior' | 'reason'>,
  granted: boolean | null,
): Promise<unknown> {
  const { run } = agent.state;
  const runId = run && !run.ended ? run.started.runId : call.id;
  const payload = { runId, tool: call.tool.name, target: call.target, permission: behavior, granted, reason };
  const step = granted === null ? 'request' : granted ? 'granted' : 'denied';
  return runHooks(agent, `__permission_${step}__`, occasionOf(agent, call, payload));
}

export const hasBegun = ({ state }: Agent, { call, sent }: CallState): boolean =>
  Boolean(changeSetOf(state, call) || sent);

const refusal = ({ reason }: Ruling): Failure => new Failure('denied', `Denied, so nothing was done. ${reason}`);

/** In the form of Claude Code's `updatedPermissions`, which is what a hook would send back. */
function suggestionsFor(deed: Deed, ruling: Ruling): unknown[] {
  const rules = suggestRules(deed, ruling).map((text) => {
    const [, toolName, ruleContent] = /^([^(]+)(?:\((.*)\))?$/s.exec(text) ?? [];
    return { toolName, ruleContent };
  });
  return rules.length ? [{ type: 'addRules', behavior: 'allow', destination: 'session', rules }] : [];
}
