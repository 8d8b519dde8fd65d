import type { EventOf } from '../log/events.ts';
import type { Receipt } from '../log/records.ts';
import type { State } from '../log/state.ts';
import { isScratch } from '../paths.ts';
import { isFile } from '../rewind/file-history.ts';
import { needsProof } from './file-kinds.ts';

export type Ending = Pick<EventOf<'run-ended'>, 'verdict' | 'reason' | 'receipt'>;

/** The change sets of the latest run that have reached the folder. */
export function appliedSets({ run, changeSets }: State): EventOf<'changes-accepted'>[] {
  return (run?.events ?? []).flatMap((event) => {
    if (event.type !== 'changes-accepted' || event.by === 'user') return [];
    const { settled } = changeSets.get(event.id) ?? {};
    return settled && !settled.problem ? event : [];
  });
}

/** Where each file that the latest run has moved is now, by its old path. A move keeps the bytes, within one call. */
export function runMoves(state: State): Map<string, string> {
  const origins = new Map<string, string>();
  for (const { changes } of appliedSets(state)) {
    const left = new Map(
      changes.flatMap(({ path, before, after }) => (isFile(before) && !after ? [[before, path]] : [])),
    );
    for (const { path, before, after } of changes) {
      const from = before === null && after ? left.get(after) : undefined;
      if (from !== undefined) origins.set(path, origins.get(from) ?? from);
    }
  }
  return new Map([...origins].map(([path, origin]) => [origin, path]));
}

/** The net effect on the folder of what the latest run has applied, directories too. */
export function runChanges(state: State): Receipt['files'] {
  const net = new Map<string, Receipt['files'][number]>();
  for (const event of appliedSets(state)) {
    for (const change of event.changes) {
      // A log or a note that a hook keeps, with its directory, is not the run's work.
      const isAside = change.after === 'directory' || !needsProof(change.path);
      if (event.by === 'hook' && isAside && !net.has(change.path)) continue;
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
