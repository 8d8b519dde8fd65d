// What a log says of the folder. A rewind sets no write aside, since the folder keeps it until another undoes it.
import type { Event } from '../log/events.ts';
import type { Change, Content, Hash } from '../log/records.ts';
import { isScratch } from '../paths.ts';

/** One path from its first change to its last. `mixed`: `after` holds what someone else wrote in between. */
export interface Span extends Change {
  mixed: boolean;
}

export const isFile = (content: Content): content is Hash => content !== null && content !== 'directory';

/** Each change that reached the folder, in order, with the `seq` at which it had. */
function* applied(log: Iterable<Event>): Iterable<Change & { seq: number }> {
  const accepted = new Map<string, Change[]>();
  for (const event of log) {
    if (event.type === 'changes-accepted') accepted.set(event.id, event.changes);
    if (event.type !== 'changes-settled' || event.problem) continue;
    for (const change of accepted.get(event.id) ?? []) if (!isScratch(change.path)) yield { ...change, seq: event.seq };
  }
}

/** The net effect of all that was written after `seq`, by path. */
export function changesAfter(log: Iterable<Event>, seq: number): Span[] {
  const spans = new Map<string, Span>();
  const mixedIn = new Map<string, boolean>();
  for (const { path, before, after, seq: at } of applied(log)) {
    if (at <= seq) continue;
    const earlier = spans.get(path);
    if (!earlier) mixedIn.set(`${before} ${path}`, false);
    // Content that the session had not seen came from outside, and so does a part of whatever is made of it.
    const fromOutside = mixedIn.get(`${before} ${path}`) ?? true;
    const mixed = mixedIn.get(`${after} ${path}`) ?? fromOutside;
    mixedIn.set(`${before} ${path}`, fromOutside).set(`${after} ${path}`, mixed);
    spans.set(path, { path, before: earlier ? earlier.before : before, after, mixed });
  }
  const changed = [...spans.values()].filter(({ before, after }) => before !== after);
  return changed.sort((one, other) => (one.path < other.path ? -1 : 1));
}

/** What each path that the session ever changed held just after `seq`. */
export function filesAt(log: Iterable<Event>, seq: number): Map<string, Content> {
  const files = new Map<string, Content>();
  for (const change of applied(log)) {
    if (change.seq <= seq) files.set(change.path, change.after);
    else if (!files.has(change.path)) files.set(change.path, change.before);
  }
  return files;
}
