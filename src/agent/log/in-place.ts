import { LIMITS } from '../limits.ts';
import { isTooDeep } from '../nesting.ts';
import type { Event } from './events.ts';

/** Whether an event from a link or a backup can be folded and stored as the log's `seq`-th. */
export const isInPlace = (event: Event, seq: number): boolean =>
  event.seq === seq &&
  (event.type === 'session-created') === (seq === 1) &&
  (event.type !== 'rewound' || (Number.isInteger(event.to) && event.to > 0)) &&
  // An event adds levels of its own to the arguments that it holds.
  !isTooDeep(event, 2 * LIMITS.nesting);
