import type { Event } from '../agent/log/events.ts';
import type { Summary } from '../agent/log/summary.ts';
import type { Database } from './database.ts';
import { readEvents } from './log-store.ts';

const BATCH = 500;

/** A session's events after `after`, up to its `seq`. Each batch is its own transaction, so no run is held up. */
export async function* eventBatches(
  db: Database,
  { id, seq }: Pick<Summary, 'id' | 'seq'>,
  after = 0,
): AsyncGenerator<Event[]> {
  for (let from = after; from < seq; from += BATCH) yield readEvents(db, id, from + 1, Math.min(from + BATCH, seq));
}
