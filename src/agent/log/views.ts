import { contextUse } from '../context/tokens.ts';
import type { EventOf } from './events.ts';
import { MAIN, type State, threadOf } from './state.ts';
import type { Halt, Summary, Waiting } from './summary.ts';

/** The oldest thing that the user has yet to answer. */
export function waitingOf(state: State): Waiting | undefined {
  for (const { call, staged, asked, decided, question, answer, plan, planDecision } of state.open) {
    if (asked && !decided)
      return { on: 'permission', call, ruling: asked.ruling, rules: asked.rules, changes: staged?.changes ?? [] };
    if (question && !answer) return { on: 'question', call, questions: question.questions };
    if (plan && !planDecision) return { on: 'plan', call, plan: plan.plan };
  }
}

/** Whether a run is unfinished or due. Messages that were queued before a Stop wait for the next one. */
export function hasWork({ run, queue }: State): boolean {
  return (run && !run.ended) || queue.some(({ seq }) => seq > (run?.ended?.seq ?? 0));
}

export function haltOf(state: State): Halt {
  const waiting = waitingOf(state);
  if (waiting) return { state: 'waiting', on: waiting.on };
  const { verdict = 'answered', reason = 'Nothing has been asked yet.' } = state.run?.ended ?? {};
  return { state: 'ended', verdict, reason };
}

export const creationOf = (state: State): EventOf<'session-created'> => state.log[0] as EventOf<'session-created'>;

export function summaryOf(id: string, state: State): Summary {
  const created = creationOf(state);
  const last = state.log.at(-1) ?? created;
  const waiting = waitingOf(state);
  const ended = state.run?.ended;
  const command = threadOf(state, MAIN).told.shell?.label;
  return {
    id,
    workspace: created.workspace,
    folder: created.folder,
    title: state.title || (command ? `!${command}` : ''),
    createdAt: created.at,
    updatedAt: last.at,
    seq: last.seq,
    status: waiting ? 'waiting' : hasWork(state) ? 'running' : 'idle',
    waiting,
    ended: ended && { verdict: ended.verdict, reason: ended.reason },
    queue: state.queue.map(({ id, text, images }) => ({ id, text, images })),
    steps: state.steps,
    mode: state.mode,
    model: state.model,
    context: contextUse(threadOf(state, MAIN)),
  };
}
