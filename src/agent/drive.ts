import { Agent, RunEnd } from './agent.ts';
import { messageOf } from './failure.ts';
import { closeRun } from './gates/close.ts';
import { type Ending, receiptOf } from './gates/receipt.ts';
import { rollForward } from './log/apply.ts';
import { type Journal, StorageError } from './log/journal.ts';
import { interruptedResult, MAIN, type State } from './log/state.ts';
import { hasWork, waitingOf } from './log/views.ts';
import { work } from './loop.ts';
import { modeInForce } from './permissions/mode.ts';
import type { Environment } from './ports/environment.ts';

/** Takes a session from wherever its log stands to its next halt. Rejects only when the log cannot be written. */
export async function drive(journal: Journal, env: Environment, signal: AbortSignal): Promise<void> {
  const { state } = journal;
  await rollForward(journal, env.folder);
  if (hasWork(state) && (!state.run || state.run.ended)) await startRun(journal, env);
  while (hasWork(state)) {
    const answered = answersIn(state);
    const ending = await Agent.start(journal, env, signal, MAIN)
      .then((agent) => work(agent, closeRun))
      .catch((error) => endingFor(state, signal.aborted && !(error instanceof StorageError) ? signal.reason : error));
    if (ending !== 'waiting') endRun(journal, ending);
    // The user may have answered one subagent while another still worked.
    else if (waitingOf(state) && answersIn(state) === answered) break;
  }
  await journal.commit();
}

const answersIn = ({ open }: State): number =>
  [...open].filter((call) => (call.asked && call.decided) || call.answer || call.planDecision).length;

async function startRun(journal: Journal, env: Environment): Promise<void> {
  const config = await env.settings();
  const { state } = journal;
  const model = state.model ?? config.settings.model ?? config.settings.models[0]?.id ?? '';
  journal.append({ type: 'run-started', runId: crypto.randomUUID(), model, mode: modeInForce(state, config) });
}

function endingFor(state: State, error: unknown): Ending {
  if (error instanceof StorageError) throw error;
  const verdict = error instanceof RunEnd ? error.verdict : 'error';
  return { verdict, reason: messageOf(error), receipt: receiptOf(state) };
}

export const stoppedByUser = (): RunEnd => new RunEnd('cancelled', 'You stopped the run.');

/** Ends a run that nobody is driving. */
export const abandonRun = (journal: Journal): void => endRun(journal, endingFor(journal.state, stoppedByUser()));

function endRun(journal: Journal, ending: Ending): void {
  for (const open of journal.state.open) {
    const result = interruptedResult(journal.state, open);
    journal.append({ type: 'call-finished', thread: open.thread || undefined, call: open.call.id, result, ms: 0 });
  }
  journal.append({ type: 'run-ended', ...ending });
}
