import type { Agent } from '../agent.ts';
import { cutMiddle } from '../context/cut.ts';
import { LIMITS } from '../limits.ts';
import { applyChanges } from '../log/apply.ts';
import type { EventOf, HookEffects } from '../log/events.ts';
import type { Input } from '../log/records.ts';
import { hookKey } from '../log/state.ts';
import { absolutePath, WORKSPACE } from '../paths.ts';
import type { Hook } from '../settings/schema.ts';
import type { HookEvent } from './events.ts';
import { executeHook, hookName } from './execute.ts';
import { conditionFits, type HookedCall, matcherFits } from './matcher.ts';

export interface Occasion {
  /** Tells this firing of the event from every other in the session. */
  occasion: string;
  /** What matchers are held against. */
  subject?: string;
  payload: Input;
  call?: HookedCall & { id: string };
  /** Keeps the hooks from saying anything more to the model. */
  muted?: boolean;
}

/** Runs an event's hooks in the order written, each seeing the input that the last one left, and none of them twice. */
export async function runHooks(agent: Agent, event: HookEvent, occasion: Occasion): Promise<HookEffects[]> {
  const key = hookKey(event, occasion.occasion);
  const runs = () => agent.state.hooks.get(key) ?? [];
  for (const [index, hook] of matchingHooks(agent, event, occasion.subject).entries()) {
    const logged = () => runs().find((run) => run.index === index);
    if (!logged() && (!hook.if || (await conditionFits(hook.if, occasion.call)))) {
      const input = runs().findLast(({ effects }) => effects.input)?.effects.input;
      await runHook(agent, hook, { hook: event, occasion: occasion.occasion, index }, occasion, input);
    }
    const { changes, thread } = logged() ?? {};
    if (changes)
      await applyChanges(agent.journal, agent.env.folder, { id: `${key}:${index}`, by: 'hook', thread, changes });
  }
  return runs().map(({ effects }) => effects);
}

function matchingHooks({ settings }: Agent, event: HookEvent, subject: string | undefined): Hook[] {
  const hooks = (settings.hooks[event] ?? []).flatMap(({ matcher, hooks }) =>
    matcherFits(matcher, subject) ? hooks : [],
  );
  return [...new Map(hooks.map((hook) => [JSON.stringify(hook), hook])).values()];
}

async function runHook(
  agent: Agent,
  hook: Hook,
  place: Pick<EventOf<'hook-ran'>, 'occasion' | 'index'> & { hook: HookEvent },
  { payload, call, muted }: Occasion,
  updatedInput: Input | undefined,
): Promise<void> {
  const { subagent, id } = agent.thread;
  const whole = {
    session_id: agent.journal.id,
    transcript_path: '',
    cwd: WORKSPACE,
    permission_mode: agent.mode,
    hook_event_name: place.hook,
    ...(subagent && { agent_id: id, agent_type: subagent.agent }),
    ...(call && {
      tool_name: call.tool,
      tool_input: withAbsolutePaths(updatedInput ?? call.input),
      tool_use_id: call.id,
    }),
    ...payload,
  };
  const started = performance.now();
  const { outcome, effects, changes, stdout, stderr, problem } = await executeHook(agent, place.hook, hook, whole);
  const silenced = muted && effects.context && 'The run has been sent back as often as hooks may do so, and now ends.';
  agent.append({
    type: 'hook-ran',
    ...place,
    name: hookName(hook),
    call: call?.id,
    outcome,
    output: cutMiddle(
      [stdout, stderr, problem, silenced]
        .map((text) => (text || '').trim())
        .filter(Boolean)
        .join('\n'),
      LIMITS.hookCharacters,
    ),
    effects: muted ? { ...effects, context: undefined } : effects,
    changes: changes?.length ? changes : undefined,
    ms: Math.round(performance.now() - started),
  });
}

const withAbsolutePaths = (input: Input): Input =>
  typeof input.file_path === 'string' ? { ...input, file_path: absolutePath(input.file_path) } : input;
