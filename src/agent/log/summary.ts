import type { EventOf } from './events.ts';
import type { Call, Change, PermissionMode, Question, Ruling, Step, Verdict } from './records.ts';

export type Halt =
  { state: 'waiting'; on: 'permission' | 'plan' | 'question' } | { state: 'ended'; verdict: Verdict; reason: string };

/** What a run waits for. */
export type Waiting = { call: Call } & (
  | { on: 'permission'; ruling: Ruling; rules: string[]; changes: Change[] }
  | { on: 'plan'; plan: string }
  | { on: 'question'; questions: Question[] }
);

/** Estimated tokens of the next request, by what fills it. */
export interface ContextUse {
  system: number;
  tools: number;
  instructions: number;
  conversation: number;
  results: number;
}

/** The small view of a session that lists and headers draw. It is stored with the events that it sums up. */
export interface Summary {
  id: string;
  workspace: string;
  folder: string;
  title: string;
  createdAt: number;
  updatedAt: number;
  /** The last event's. */
  seq: number;
  /** `running` means that a run is unfinished, whether or not a tab is driving it. */
  status: 'idle' | 'running' | 'waiting';
  waiting?: Waiting;
  ended?: { verdict: Verdict; reason: string };
  queue: Pick<EventOf<'message-queued'>, 'id' | 'text' | 'images'>[];
  steps: Step[];
  /** Unset while the session follows the settings. */
  mode?: PermissionMode;
  model?: string;
  context: ContextUse;
}
