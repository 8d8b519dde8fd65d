// `!command`: the user's own shell command, between runs. No model is asked, and no hook runs.
import type { Agent } from './agent.ts';
import { cutMiddle } from './context/cut.ts';
import { applyChanges } from './log/apply.ts';
import type { CallResult, Change, Ruling } from './log/records.ts';
import { isScratch } from './paths.ts';
import { judge } from './permissions/judge.ts';
import { runOnLayer } from './pipeline/stage.ts';
import { type ValidCall, validate } from './pipeline/validate.ts';

const LABEL_CHARACTERS = 80;
const TOLD_CHARACTERS = 2000;

function refusalOf({ behavior, layer, reason }: Ruling, planning: boolean): CallResult {
  const advice = behavior === 'ask' ? ' A direct command cannot ask: have the agent run it, and approve it then.' : '';
  const why = planning && layer === 'mode' ? 'Plan mode is on. Leave it to change files.' : reason + advice;
  return { failure: 'denied', text: `Denied, so nothing was done. ${why}` };
}

/** Typing the command answers the question that the default mode would ask, and no other. */
async function stage(agent: Agent, call: ValidCall): Promise<{ result: CallResult; changes: Change[] }> {
  try {
    const staged = await runOnLayer(agent, call);
    await agent.refresh();
    const mode = agent.mode === 'default' ? 'acceptEdits' : agent.mode;
    const changed = staged.changes.map(({ path }) => path);
    const ruling = judge({ ...staged, ...call, changed }, { rules: agent.rules, mode });
    if (!ruling || ruling.behavior === 'allow') return staged;
    return { result: refusalOf(ruling, mode === 'plan'), changes: [] };
  } catch (error) {
    if (!agent.signal.aborted) throw error;
    return { result: { failure: 'cancelled', text: 'Stopped before it finished. Nothing was changed.' }, changes: [] };
  }
}

export async function runDirectCommand(agent: Agent, id: string, command: string): Promise<void> {
  const input = { command };
  const call = validate(agent, { call: { id, name: 'Bash', input }, thread: agent.thread.id }, input);
  const label = command.split('\n', 1)[0]?.slice(0, LABEL_CHARACTERS).toWellFormed();
  const tell = (text: string) => agent.append({ type: 'context-added', source: 'shell', label, text });

  agent.append({ type: 'shell-started', call: id, command });
  const started = performance.now();
  const { result, changes } = await stage(agent, call);

  // These events share one commit with the change set, so a kill finds all of the outcome logged, or none of it.
  agent.append({ type: 'call-finished', call: id, result, ms: Math.round(performance.now() - started) });
  const paths = changes.map(({ path }) => path).filter((path) => !isScratch(path));
  const changed = paths.length ? `\nIt changed: ${cutMiddle(paths.join(', '), TOLD_CHARACTERS)}` : '';
  tell(`The user ran a command in the shell:\n$ ${cutMiddle(command, TOLD_CHARACTERS)}\n${result.text}${changed}`);
  if (changes.length === 0) return;
  const problem = await applyChanges(agent.journal, agent.env.folder, { id, by: 'user', changes });
  if (problem) tell(`That command changed nothing after all. ${problem.message}`);
}
