import { z } from 'zod';
import { LIMITS } from '../agent/limits.ts';
import type { Database } from '../db/database.ts';

const KEY = 'traffic';
const SAVE_AFTER_MS = 3000;

export const Purpose = z.enum(['model', 'hook', 'mcp', 'web', 'download']);
export type Purpose = z.infer<typeof Purpose>;

const Counts = z.object({
  requests: z.number(),
  failed: z.number(),
  /** Stopped by the lock before anything was sent. */
  refused: z.number(),
  sentBytes: z.number(),
  receivedBytes: z.number(),
});
type Counts = z.infer<typeof Counts>;

/** All that went to one path for one purpose. It holds no query, header or body. */
const TrafficRow = Counts.extend({ origin: z.string(), path: z.string(), purpose: Purpose, lastAt: z.number() });
export type TrafficRow = z.infer<typeof TrafficRow>;

const NONE: Counts = { requests: 0, failed: 0, refused: 0, sentBytes: 0, receivedBytes: 0 };

/** Some services put a key in the path. */
const withoutTokens = (path: string) => path.replace(/[\w=%-]{24,}/g, (part) => (/\d/.test(part) ? '…' : part));

function addTo(rows: Map<string, TrafficRow>, row: TrafficRow): void {
  const key = `${row.purpose} ${row.origin}${row.path}`;
  const known = rows.get(key);
  if (!known) return void rows.set(key, row);
  for (const count of Counts.keyof().options) known[count] += row[count];
  known.lastAt = Math.max(known.lastAt, row.lastAt);
}

/** Counts in memory and saves every few seconds, so that no request waits for a write. */
export function createTraffic(db: Database, onSaved: () => void) {
  const unsaved = new Map<string, TrafficRow>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const stored = async () =>
    z
      .array(TrafficRow)
      .catch([])
      .parse((await db.values.get(KEY))?.value);

  async function save(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (!unsaved.size) return;
    const recent = [...unsaved.values()];
    unsaved.clear();
    try {
      await db.transaction('rw', db.values, async () => {
        const rows = new Map<string, TrafficRow>();
        for (const row of [...(await stored()), ...recent]) addTo(rows, { ...row });
        const value = [...rows.values()].sort((a, b) => b.lastAt - a.lastAt).slice(0, LIMITS.trafficRows);
        await db.values.put({ key: KEY, value });
      });
      onSaved();
    } catch {
      // Storage is full or closed: the counts wait for the next save.
      for (const row of recent) addTo(unsaved, row);
    }
  }

  return {
    count(url: URL, purpose: Purpose, counts: Partial<Counts>): void {
      const path = withoutTokens(url.pathname);
      addTo(unsaved, { ...NONE, ...counts, origin: url.origin, path, purpose, lastAt: Date.now() });
      timer ??= setTimeout(save, SAVE_AFTER_MS);
    },
    async rows(): Promise<TrafficRow[]> {
      await save();
      return stored();
    },
  };
}
