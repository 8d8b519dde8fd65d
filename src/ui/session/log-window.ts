import { messageOf } from '../../agent/failure.ts';
import type { Event } from '../../agent/log/events.ts';
import type { SessionApi } from '../../worker/api/sessions.ts';
import { createStore } from '../data/store.ts';

/** The end of a log, less what rewinds have set aside. */
interface LogView {
  /** Unset until the first page has come. */
  events?: Event[];
  /** Whether it starts where the log does. */
  complete: boolean;
  /** Rises when the events are replaced, and not just added to. */
  epoch: number;
  error?: string;
}

/** A window this many pages long is cut back when the user is not reading its start. */
const MOST_PAGES = 10;
const KEPT_PAGES = 5;

export function createLogWindow(page: (options: Parameters<SessionApi['page']>[1]) => Promise<Event[]>, size: number) {
  const view = createStore<LogView>({ complete: false, epoch: 0 });
  /** What arrived while the end was being read. Unset at other times. */
  let arrived: Event[] | undefined;
  let reads = 0;
  let paging = false;
  const fail = (error: unknown) => view.set({ ...view.get(), error: messageOf(error) });

  async function reload(): Promise<void> {
    const mine = ++reads;
    arrived = [];
    const events = await page({ limit: size }).catch(fail);
    if (mine !== reads || !events) return;
    const meanwhile = arrived;
    arrived = undefined;
    view.set({ events, complete: events.length < size, epoch: view.get().epoch + 1 });
    append(meanwhile);
  }

  function append(incoming: Event[]): void {
    if (arrived) {
      arrived = arrived.concat(incoming);
      return;
    }
    const { events = [] } = view.get();
    const last = events.at(-1)?.seq ?? 0;
    const fresh = incoming.filter((event) => event.seq > last);
    if (fresh.some((event, index) => event.type === 'rewound' || event.seq !== last + 1 + index)) void reload();
    else if (fresh.length > 0) view.set({ ...view.get(), events: events.concat(fresh) });
  }

  /** Adds a page at the start, and with `seq`, all from that event on. */
  async function earlier(seq = Number.POSITIVE_INFINITY): Promise<void> {
    const before = view.get().events?.[0]?.seq;
    if (paging || view.get().complete || before === undefined) return;
    paging = true;
    const { epoch } = view.get();
    const limit = size + Math.max(0, before - seq);
    const older = await page({ before, limit }).catch(fail);
    paging = false;
    const now = view.get();
    if (older && now.epoch === epoch && now.events?.[0]?.seq === before)
      view.set({ ...now, events: older.concat(now.events), complete: older.length < limit });
  }

  /** Keeps the cost of drawing a long run level. It cuts before a reply, so that no call loses its events. */
  function trim(): void {
    const { events = [], epoch } = view.get();
    if (events.length < size * MOST_PAGES) return;
    const latest = events.length - size * KEPT_PAGES;
    const cut = events.findLastIndex((event, at) => at <= latest && event.type === 'model-replied' && !event.thread);
    if (cut >= size * (MOST_PAGES - KEPT_PAGES - 1))
      view.set({ events: events.slice(cut), complete: false, epoch: epoch + 1 });
  }

  return { view, reload, append, earlier, trim };
}
