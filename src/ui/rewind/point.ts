import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';

/** The point of the log that a step stands for: just after it, but just before what the user typed. */
export async function pointOf(summary: Summary, event: Event): Promise<number> {
  if (event.type === 'shell-started') return event.seq - 1;
  return event.type === 'user-said' ? ax.beforePrompt(summary.id, event.seq) : event.seq;
}
