import { z } from 'zod';

/** What the output of an event's hooks can do. */
interface Powers {
  /** `decides` judges a call, a prompt or a compaction. `tells` comes after the fact, and gives the model the reason. */
  block?: 'decides' | 'tells';
  replacesInput?: boolean;
  replacesOutput?: boolean;
  /** Output that is not JSON goes to the model. */
  textIsContext?: boolean;
}

const EVENTS = {
  SessionStart: { textIsContext: true },
  UserPromptSubmit: { block: 'decides', textIsContext: true },
  PreToolUse: { block: 'decides', replacesInput: true },
  PermissionRequest: { block: 'decides', replacesInput: true },
  PostToolUse: { block: 'tells', replacesOutput: true },
  PostToolUseFailure: { block: 'tells', replacesOutput: true },
  PreCompact: { block: 'decides' },
  Stop: { block: 'tells' },
  SubagentStop: { block: 'tells' },
  __permission_request__: { block: 'decides' },
  __permission_granted__: {},
  __permission_denied__: {},
} satisfies Record<string, Powers>;

export type HookEvent = keyof typeof EVENTS;
export const HookEvent = z.enum(Object.keys(EVENTS) as HookEvent[]);

export const powersOf = (event: HookEvent): Powers => EVENTS[event];
