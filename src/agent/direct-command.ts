// `!command`: the user's own shell command, between runs. It meets the hooks and rules of a Bash call, and asks nobody.
import type { Agent } from './agent.ts';
import { cutMiddle } from './context/cut.ts';
import { Failure } from './failure.ts';
import { applyChanges } from './log/apply.ts';
import type { CallResult, Ruling } from './log/records.ts';
import { isScratch } from './paths.ts';
import { judge } from './permissions/judge.ts';
import { rulesInForce } from './permissions/rule-set.ts';
import { tellPermissionHooks } from './pipeline/authorize.ts';
import { afterCall, beforeCall, hookDecision, hookEffects, stageOnce } from './pipeline/call-hooks.ts';
import { hasHooksAfter, type Staged } from './pipeline/stage.ts';
import { type ValidCall, validate } from './pipeline/validate.ts';

const LABEL_CHARACTERS = 80;
const TOLD_CHARACTERS = 2000;
const STOPPED: CallResult = { failure: 'cancelled', text: 'Stopped before it finished. Nothing was changed.' };

function refusalOf({ behavior, layer, reason }: Ruling, planning: boolean): Failure {
  const advice = behavior === 'ask' ? ' A direct command cannot ask: have the agent run it, and approve it then.' : '';
  const why = planning && layer === 'mode' ? 'Plan mode is on. Leave it to change files.' : reason + advice;
  return new Failure('denied', `Denied, so nothing was done. ${why}`);
}

/** Typing the command answers the question that the default mode would ask, and no other. */
function rulingOn(agent: Agent, call: ValidCall, staged: Staged): Ruling | undefined {
  const effects = hookEffects(agent, call.id);
  const stop = effects.find(({ stop }) => stop);
  return judge(
    { ...staged, ...call, changed: staged.changes.map(({ path }) => path) },
    {
      rules: rulesInForce(
        agent.config.rules,
        agent.state.sessionRules,
        effects.flatMap(({ rules }) => rules ?? []),
      ),
      mode: agent.mode === 'default' ? 'acceptEdits' : agent.mode,
      hook: stop ? { behavior: 'deny', reason: stop.reason } : hookDecision(agent, call.id),
    },
  );
}

async function stage(agent: Agent, typed: ValidCall): Promise<[ValidCall, Staged]> {
  const call = await beforeCall(agent, typed);
  const staged = await stageOnce(agent, call);
  await agent.refresh();
  const first = rulingOn(agent, call, staged);
  if (!first) return [call, staged];
  await tellPermissionHooks(agent, call, first, null);
  const ruling = rulingOn(agent, call, staged) ?? first;
  await tellPermissionHooks(agent, call, ruling, ruling.behavior === 'allow');
  if (ruling.behavior !== 'allow') throw refusalOf(ruling, agent.mode === 'plan');
  return [call, staged];
}

export async function runDirectCommand(agent: Agent, id: string, command: string): Promise<void> {
  const input = { command };
  const typed = validate(agent, { call: { id, name: 'Bash', input }, thread: agent.thread.id }, input);
  const label = command.split('\n', 1)[0]?.slice(0, LABEL_CHARACTERS).toWellFormed();
  const tell = (text: string) => agent.append({ type: 'context-added', source: 'shell', label, text });
  const started = performance.now();
  const shown = `$ ${cutMiddle(command, TOLD_CHARACTERS)}`;
  const report = (result: CallResult, changed = '') => {
    agent.append({ type: 'call-finished', call: id, result, ms: Math.round(performance.now() - started) });
    tell(`The user ran a command in the shell:\n${shown}\n${result.text}${changed}`);
  };
  const unlessStopped = (instead: CallResult) => (error: unknown) => {
    if (agent.signal.aborted) return instead;
    if (error instanceof Failure) return { failure: error.kind, text: error.message };
    throw error;
  };

  agent.append({ type: 'shell-started', call: id, command });
  const outcome = await stage(agent, typed).catch(unlessStopped(STOPPED));
  if (!Array.isArray(outcome)) return report(outcome);
  const [call, { result, changes }] = outcome;
  const paths = changes.map(({ path }) => path).filter((path) => !isScratch(path));
  const changed = paths.length ? `\nIt changed: ${cutMiddle(paths.join(', '), TOLD_CHARACTERS)}` : '';
  // What changed is told in one commit with the change set, so that a kill finds both or neither. The output waits if a
  // hook may yet replace it.
  const hooked = hasHooksAfter(agent);
  if (!hooked) report(result, changed);
  else if (changed) tell(`The user started a command in the shell:\n${shown}${changed}`);
  const problem = changes.length && (await applyChanges(agent.journal, agent.env.folder, { id, by: 'user', changes }));
  const withheld = unlessStopped({ text: 'It ran, and its hooks were stopped, so its output is not shown.' });
  if (hooked) report(await afterCall(agent, call, result).catch(withheld));
  if (problem) tell(`That command changed nothing after all. ${problem.message}`);
}
