import { z } from 'zod';
import { Event } from '../agent/log/events.ts';
import { Hash } from '../agent/log/records.ts';

const SharedContent = z.union([z.object({ text: z.string() }), z.object({ image: z.base64() })]);
export type SharedContent = z.infer<typeof SharedContent>;

/** What a link or a session file holds. */
export const SharedSession = z.object({
  events: z.array(Event).min(1),
  /** By the hashes in `events`. Whatever is absent was left out. */
  contents: z.record(Hash, SharedContent),
  /** False when the sender left out file contents and outputs. */
  whole: z.boolean(),
});
export type SharedSession = z.infer<typeof SharedSession>;

export interface ShareOptions {
  /** File contents and tool outputs. On by default. */
  contents?: boolean;
  /** Off by default, since no rule can find a secret in a picture. */
  images?: boolean;
}
