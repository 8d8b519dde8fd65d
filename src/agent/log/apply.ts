import { Failure, messageOf } from '../failure.ts';
import { isScratch } from '../paths.ts';
import type { Folder } from '../ports/files.ts';
import type { EventOf } from './events.ts';
import type { Journal } from './journal.ts';
import type { ChangeSet } from './state.ts';

type Proposal = Pick<EventOf<'changes-accepted'>, 'id' | 'by' | 'changes' | 'thread'>;

/**
 * Logs a change set, then writes it to the folder: once for each id, however often it is called.
 * Returns why it did not take place, if it did not.
 */
export async function applyChanges(
  journal: Journal,
  folder: Folder,
  proposal: Proposal,
): Promise<EventOf<'changes-settled'>['problem']> {
  const { changeSets } = journal.state;
  const recovering = changeSets.has(proposal.id);
  if (!recovering) journal.append({ ...proposal, type: 'changes-accepted' });
  const set = changeSets.get(proposal.id) as ChangeSet;
  if (!set.settled) await write(journal, folder, set, recovering);
  return set.settled?.problem;
}

/** Finishes what a kill cut short. */
export async function rollForward(journal: Journal, folder: Folder): Promise<void> {
  for (const set of journal.state.unsettled) await write(journal, folder, set, true);
}

async function write(journal: Journal, folder: Folder, { accepted }: ChangeSet, recovering: boolean): Promise<void> {
  const inFolder = accepted.changes.filter(({ path }) => !isScratch(path));
  let problem: EventOf<'changes-settled'>['problem'];
  if (inFolder.length) {
    await journal.commit();
    try {
      await folder.apply(inFolder, journal.blobs, { recovering });
    } catch (error) {
      problem = { kind: error instanceof Failure ? error.kind : 'failed', message: messageOf(error) };
    }
  }
  journal.append({ type: 'changes-settled', thread: accepted.thread, id: accepted.id, problem });
}
