import { z } from 'zod';
import { hashOf } from '../../agent/hash.ts';
import type { Event } from '../../agent/log/events.ts';
import type { Change } from '../../agent/log/records.ts';
import type { Blobs, Bytes } from '../../agent/ports/files.ts';
import { changesAfter, isFile } from '../../agent/rewind/file-history.ts';
import { type Restoration, restore } from '../../agent/rewind/restore.ts';
import { beforePrompt, checkStep, fork, RewindOptions, rewind } from '../../agent/rewind/rewind.ts';
import { readBlob, readEvents } from '../../db/log-store.ts';
import { ownLayer } from '../../workspace/own-layer.ts';
import type { Services } from '../services.ts';
import type { SessionHost } from '../sessions/host.ts';
import { checked } from './sessions.ts';

export interface HistoryApi {
  /** What putting the files back would change, were the conflicts overwritten. It changes nothing. */
  previewRewind(session: string, seq: number, paths?: string[]): Promise<Restoration>;
  /** Puts the files and the conversation back to just after an event. Rejects while the session runs. */
  rewind(session: string, seq: number, options?: Partial<RewindOptions>): Promise<void>;
  /** The event to rewind to, in order to take back the prompt at `seq`. */
  beforePrompt(session: string, seq: number): Promise<number>;
  /** A new session in the same folder, with the conversation up to an event; all of it by default. */
  fork(session: string, options?: { seq?: number; title?: string }): Promise<string>;
  /** Each file that the session has changed, from its first content to its last. */
  sessionChanges(session: string): Promise<Change[]>;
  /** The same, for `git apply`. */
  exportPatch(session: string): Promise<Bytes>;
}

const ForkOptions = z.strictObject({ seq: z.number().optional(), title: z.string().trim().optional() });

export function historyApi({ db, folders }: Services, host: SessionHost): HistoryApi {
  const get: Blobs['get'] = (hash) => readBlob(db, hash);
  /** The change sets of the session last asked about, so that a panel which follows a run reads each event once. */
  let followed = { session: '', seq: 0, events: [] as Event[] };

  async function changeEvents(session: string): Promise<Event[]> {
    const { seq } = await host.summary(session);
    const known = followed.session === session && followed.seq <= seq ? followed : { seq: 0, events: [] };
    const fresh = known.seq < seq ? await readEvents(db, session, known.seq + 1, seq) : [];
    const events = [...known.events, ...fresh.filter(({ type }) => type.startsWith('changes-'))];
    followed = { session, seq, events };
    return events;
  }

  const sessionChanges = async (session: string): Promise<Change[]> =>
    changesAfter(await changeEvents(session), 0)
      .filter(({ before, after }) => isFile(before) || isFile(after))
      .map(({ path, before, after }) => ({ path, before, after }));

  return {
    async previewRewind(session, seq, paths) {
      const summary = await host.summary(session);
      checkStep(seq, summary.seq);
      const spans = changesAfter(await changeEvents(session), seq).filter(({ path }) => paths?.includes(path) ?? true);
      const stored = new Set(spans.flatMap(({ before, after }) => [before, after]));
      // What someone else wrote is stored too, so that its diff can be drawn.
      const put: Blobs['put'] = async (bytes) => {
        const hash = await hashOf(bytes);
        if (!stored.has(hash)) await db.blobs.put({ hash, bytes });
        return hash;
      };
      const blobs = { get, put };
      return restore(ownLayer(await folders.open(summary.workspace), { blobs }), blobs, spans, true);
    },
    async rewind(session, seq, given = {}) {
      const options = checked('rewind', RewindOptions, given);
      await host.alone(session, (journal, { folder }) =>
        rewind(journal, folder, ownLayer(folder, { blobs: journal.blobs }), seq, options),
      );
    },
    beforePrompt: async (session, seq) => beforePrompt(await readEvents(db, session, 1, seq), seq),
    async fork(session, given = {}) {
      const { seq, title } = checked('fork', ForkOptions, given);
      const summary = await host.summary(session);
      const log = await readEvents(db, session);
      return host.create(summary.workspace, (journal) => {
        fork(journal, log, seq ?? log.length, summary);
        if (title) journal.append({ type: 'session-renamed', title });
      });
    },
    sessionChanges,
    async exportPatch(session) {
      const { gitPatch } = await import('../../agent/rewind/patch.ts');
      return gitPatch(await sessionChanges(session), { get });
    },
  };
}
