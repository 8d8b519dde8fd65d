import { z } from 'zod';
import type { Image, PermissionMode } from './log/records.ts';
import type { Waiting } from './log/summary.ts';

export const Answer = z.object({
  allow: z.boolean(),
  /** The reason for a refusal, a comment on a plan, or the reply to a question. */
  text: z.string().optional(),
  /** How long a permission lasts; once by default. */
  scope: z.enum(['once', 'session', 'always']).optional(),
  /** The plan as the user edited it. */
  plan: z.string().optional(),
  /** The id of the call that was shown, so that the answer cannot land on a later question. */
  call: z.string().optional(),
});
export type Answer = z.infer<typeof Answer>;

/** Performing one twice does no more than performing it once, so it is safe to send again when a tab dies. */
export type Command =
  | { type: 'send'; id: string; text: string; images?: Image[] }
  | { type: 'shell'; id: string; command: string }
  | { type: 'withdraw'; id: string }
  | { type: 'answer'; on: Waiting['on']; call: string; answer: Answer }
  | { type: 'resume' }
  | { type: 'cancel' }
  | { type: 'set-mode'; mode: PermissionMode }
  | { type: 'set-model'; model: string }
  | { type: 'rename'; title: string }
  | { type: 'compact'; instructions?: string }
  | { type: 'accept-test-changes' };
