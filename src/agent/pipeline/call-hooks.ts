import { type Agent, RunEnd } from '../agent.ts';
import { type Occasion, runHooks } from '../hooks/run.ts';
import type { EventOf, HookEffects } from '../log/events.ts';
import type { CallResult, Input } from '../log/records.ts';
import { hookKey } from '../log/state.ts';
import { absolutePath } from '../paths.ts';
import type { Standing } from '../permissions/judge.ts';
import { runOnLayer, type Staged } from './stage.ts';
import { type ValidCall, validate } from './validate.ts';

const JUDGING = ['PreToolUse', '__permission_request__', 'PermissionRequest'];

const runsOf = ({ state }: Agent, call: string, events: string[]): EventOf<'hook-ran'>[] =>
  events.flatMap((event) => state.hooks.get(hookKey(event, call)) ?? []);

const stagings = new WeakMap<ValidCall, Promise<Staged>>();

/** A call runs once, however many hooks' conditions ask what it dispatches. */
export function stageOnce(agent: Agent, call: ValidCall): Promise<Staged> {
  const staging = stagings.get(call) ?? runOnLayer(agent, call);
  stagings.set(call, staging);
  return staging;
}

export function occasionOf(agent: Agent, call: ValidCall, payload: Input = {}): Occasion {
  const { id, tool, target, input } = call;
  // Running on a layer harms nothing, and no parser could tell what `c=rm; $c x` dispatches.
  const commands = () =>
    stageOnce(agent, call).then(({ commands = [], nestedCommands = [] }) => [...commands, ...nestedCommands]);
  return { occasion: id, subject: tool.name, payload, call: { id, tool: tool.name, target, input, commands } };
}

export const hookEffects = (agent: Agent, call: string, only?: string): HookEffects[] =>
  runsOf(agent, call, only ? [only] : JUDGING).map(({ effects }) => effects);

/** The strictest thing that hooks have said of a call. */
export function hookDecision(agent: Agent, call: string, only?: string): Standing['hook'] {
  const said = hookEffects(agent, call, only);
  for (const behavior of ['deny', 'ask', 'allow'] as const) {
    const found = said.find(({ decision }) => decision === behavior);
    if (found) return { behavior, reason: found.reason };
  }
}

/** The call with the input that hooks have left it, validated again. */
export function withHookInput(agent: Agent, call: ValidCall): ValidCall {
  const input = runsOf(agent, call.id, JUDGING).findLast(({ effects }) => effects.input)?.effects.input;
  return input ? { ...call, ...validate(agent, call.state, input) } : call;
}

/** Once a hook has ended the run, no further call takes effect. One whose own last hooks ended it keeps its result. */
export function heedStop(agent: Agent, { id }: ValidCall): void {
  const { stopped } = agent.run;
  if (stopped && !runsOf(agent, id, ['PostToolUse', 'PostToolUseFailure']).length)
    throw new RunEnd('cancelled', `A hook stopped the run: ${stopped}`);
}

export async function beforeCall(agent: Agent, call: ValidCall): Promise<ValidCall> {
  if (!call.state.staged && !call.state.decided) await runHooks(agent, 'PreToolUse', occasionOf(agent, call));
  // A hook that ran may have changed the files that the call was tried on.
  if (runsOf(agent, call.id, ['PreToolUse']).some(({ changes }) => changes)) stagings.delete(call);
  return withHookInput(agent, call);
}

export async function afterCall(agent: Agent, call: ValidCall, result: CallResult): Promise<CallResult> {
  const { text, failure, exitCode } = result;
  const { file_path } = call.input;
  const response = {
    success: !failure,
    output: text,
    ...(call.tool.name === 'Bash' && { stdout: text, stderr: '', interrupted: false, exit_code: exitCode }),
    ...(typeof file_path === 'string' && { filePath: absolutePath(file_path) }),
  };
  const effects = await (failure
    ? runHooks(agent, 'PostToolUseFailure', occasionOf(agent, call, { error: text, is_interrupt: false }))
    : runHooks(agent, 'PostToolUse', occasionOf(agent, call, { tool_response: response })));
  const replaced = effects.findLast(({ output }) => output !== undefined)?.output;
  return replaced === undefined ? result : { ...result, text: replaced, whole: undefined };
}
