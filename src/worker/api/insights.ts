import { readEvents } from '../../db/log-store.ts';
import { type RunRecord, runsOf } from '../../insights/runs.ts';
import type { Services } from '../services.ts';

export interface InsightsApi {
  /** Every ended run of every session, oldest first, computed from the logs. */
  runs(): Promise<RunRecord[]>;
}

export function insightsApi({ db }: Services): InsightsApi {
  let known = new Map<string, { seq: number; runs: RunRecord[] }>();
  return {
    async runs() {
      const fresh: typeof known = new Map();
      // One log at a time, so that memory holds no more than the largest.
      for (const summary of await db.sessions.toArray()) {
        const kept = known.get(summary.id);
        const runs = kept?.seq === summary.seq ? kept.runs : runsOf(summary, await readEvents(db, summary.id));
        fresh.set(summary.id, { seq: summary.seq, runs });
      }
      known = fresh;
      // A fork holds copies of the runs before it.
      const byId = new Map([...fresh.values()].flatMap(({ runs }) => runs.map((run) => [run.id, run])));
      return [...byId.values()].sort((a, b) => a.at - b.at);
    },
  };
}
