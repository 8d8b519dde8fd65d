import type { EventOf } from '../log/events.ts';
import type { Receipt } from '../log/records.ts';
import type { State } from '../log/state.ts';
import { isScratch } from '../paths.ts';
import { isFile } from '../rewind/file-history.ts';

export type Ending = Pick<EventOf<'run-ended'>, 'verdict' | 'reason' | 'receipt'>;

/** The net effect on the folder of what the latest run has applied, directories too. */
export function runChanges({ run, changeSets }: State): Receipt['files'] {
  const net = new Map<string, Receipt['files'][number]>();
  for (const event of run?.events ?? []) {
    if (event.type !== 'changes-accepted' || event.by === 'user') continue;
    const { settled } = changeSets.get(event.id) ?? {};
    if (!settled || settled.problem) continue;
    for (const change of event.changes) {
      const earlier = net.get(change.path) ?? change;
      if (!isScratch(change.path)) net.set(change.path, { ...change, before: earlier.before, seq: event.seq });
    }
  }
  return [...net.values()].filter(({ before, after }) => before !== after).sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** What can be said of a run without any check. */
export function receiptOf(state: State): Receipt {
  const steps = state.run?.ownsSteps ? state.steps : [];
  return {
    files: runChanges(state).filter(({ before, after }) => isFile(before) || isFile(after)),
    checks: [],
    openSteps: steps.filter(({ status }) => status !== 'completed').map(({ content }) => content),
    findings: [],
  };
}
