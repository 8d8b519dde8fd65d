import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';

/** The point of the log that a step stands for: just after it, but just before a prompt, which then was never sent. */
export const pointOf = async (summary: Summary, event: Event): Promise<number> =>
  event.type === 'user-said' ? ax.beforePrompt(summary.id, event.seq) : event.seq;
