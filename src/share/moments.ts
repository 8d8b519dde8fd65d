import { requestOf } from '../agent/context/request.ts';
import type { Event, EventOf } from '../agent/log/events.ts';
import { eventsInEffect, fold } from '../agent/log/fold.ts';
import { MAIN, threadOf } from '../agent/log/state.ts';
import type { ModelRequest } from '../agent/ports/model.ts';

const STOPS = new Set<Event['type']>([
  'user-said',
  'model-replied',
  'permission-asked',
  'question-asked',
  'plan-proposed',
  'call-finished',
  'check-ran',
  'history-compacted',
  'run-ended',
  'rewound',
]);

/** The `seq` of each event at which a replay stops. The last is the log's end. */
export const stopsOf = (log: Event[]): number[] =>
  log.flatMap(({ type, seq }) => (STOPS.has(type) || seq === log.length ? seq : []));

/** The request that the latest reply in `log` answered. */
export function latestRequest(log: Event[]): { model: string; request: ModelRequest } | undefined {
  const reply = eventsInEffect(log).findLast(
    (event): event is EventOf<'model-replied'> => event.type === 'model-replied',
  );
  if (!reply) return undefined;
  const before = fold(log.slice(0, reply.seq - 1));
  return { model: reply.model, request: requestOf(threadOf(before, reply.thread ?? MAIN)) };
}
