import { z } from 'zod';
import { Failure } from '../failure.ts';
import { applyChanges } from '../log/apply.ts';
import type { Event } from '../log/events.ts';
import type { Journal } from '../log/journal.ts';
import type { Change } from '../log/records.ts';
import type { State } from '../log/state.ts';
import { hasWork } from '../log/views.ts';
import type { Folder, Layer } from '../ports/files.ts';
import { changesAfter, isFile } from './file-history.ts';
import { restore } from './restore.ts';

export const RewindOptions = z.strictObject({
  files: z.boolean().default(true),
  conversation: z.boolean().default(true),
  /** For files that someone else has changed since: true loses their changes, false leaves them, unset refuses. */
  overwrite: z.boolean().optional(),
  /** Only these files go back. */
  paths: z.array(z.string()).optional(),
});
export type RewindOptions = z.infer<typeof RewindOptions>;

type Choices = Pick<State, 'mode' | 'model'>;

const MOST_NAMED = 20;

const named = (paths: string[]): string =>
  paths.slice(0, MOST_NAMED).join(', ') + (paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '');

export function checkStep(seq: number, last: number): void {
  if (!Number.isInteger(seq) || seq < 1 || seq > last)
    throw new Failure('bad-arguments', `The session has no event ${seq}: they run from 1 to ${last}.`);
}

/** So that the model does not go on from files that are not as its conversation left them. */
function tellModel(journal: Journal, what: string, changes: Change[]): void {
  const paths = changes.filter(({ before, after }) => isFile(before) || isFile(after)).map(({ path }) => path);
  if (paths.length === 0) return;
  const text = `${what}: ${named(paths)}. Read them again before you rely on them.`;
  journal.append({ type: 'context-added', source: 'rewind', text });
}

const CHANGED_LATER = 'These files have changed since this point of the conversation';

/** The mode and the model are the user's latest choice, not a part of the conversation. */
function keepChoices(journal: Journal, { mode, model }: Choices): void {
  if (mode && mode !== journal.state.mode) journal.append({ type: 'mode-changed', mode });
  if (model && model !== journal.state.model) journal.append({ type: 'model-chosen', model });
}

function rewindLog(journal: Journal, to: number, parts: { conversation: boolean; files: boolean }): void {
  const { mode, model, log } = journal.state;
  const undo = log[to]?.type === 'rewound' && !log.slice(to).some(({ type }) => type === 'run-started');
  journal.append({ type: 'rewound', to, ...parts, undo: undo || undefined });
  keepChoices(journal, { mode, model });
}

/**
 * Goes back to just after the event `to`. `layer` is a fresh one on the journal's content, under no read rules.
 * To undo it, rewind to the event before its `rewound`.
 */
export async function rewind(journal: Journal, folder: Folder, layer: Layer, to: number, options: RewindOptions) {
  const { files, conversation, overwrite, paths } = options;
  const last = journal.state.log.length;
  checkStep(to, last);
  const later = changesAfter(journal.state.log, to);
  const spans = files ? later.filter(({ path }) => paths?.includes(path) ?? true) : [];
  const { changes, conflicts } = await restore(layer, journal.blobs, spans, overwrite ?? false);
  if (conflicts.length > 0 && overwrite === undefined)
    throw new Failure(
      'stale-file',
      `Nothing was rewound, since ${named(conflicts)} changed outside this session. Set overwrite to true to lose those changes, or to false to keep them.`,
    );
  if (!conversation && changes.length === 0) return;

  // These events share one commit with the change set, so a kill finds both halves of the rewind logged, or neither.
  rewindLog(journal, to, { conversation, files });
  const restored = new Set(changes.map(({ path }) => path));
  if (conversation)
    tellModel(
      journal,
      CHANGED_LATER,
      later.filter(({ path }) => !restored.has(path)),
    );
  if (changes.length === 0) return;
  const problem = await applyChanges(journal, folder, { id: `rewind-${last + 1}`, by: 'user', changes });
  if (problem && conversation) rewindLog(journal, last, { conversation, files: false });
  if (problem) throw new Failure(problem.kind, `Nothing was rewound. ${problem.message}`);
  if (!conversation) tellModel(journal, 'The user put these files back as they were earlier', changes);
}

/** Fills a new session's journal with `log` as it stood just after the event `to`. The folder stays as it is. */
export function fork(journal: Journal, log: Event[], to: number, choices: Choices): void {
  checkStep(to, log.length);
  for (const event of log.slice(1, to)) journal.append(event);
  // The other session finishes these, or has finished them.
  for (const { accepted } of [...journal.state.unsettled]) {
    const problem = { kind: 'cancelled', message: 'The session was forked before this change.' } as const;
    journal.append({ type: 'changes-settled', thread: accepted.thread, id: accepted.id, problem });
  }
  if (hasWork(journal.state) || journal.state.queue.length > 0)
    journal.append({ type: 'rewound', to: journal.state.log.length, conversation: true, files: false });
  keepChoices(journal, choices);
  tellModel(journal, CHANGED_LATER, changesAfter(log, to));
}

/** Where to go back to, so that the prompt at `seq` was never sent, and nor was the run begun if it began one. */
export function beforePrompt(log: Event[], seq: number): number {
  checkStep(seq, log.length);
  const before = log
    .slice(0, seq - 1)
    .findLast(({ type }) => ['run-started', 'user-said', 'model-replied'].includes(type));
  return (before?.type === 'run-started' ? before.seq : seq) - 1;
}
