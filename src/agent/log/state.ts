import { SCRATCH } from '../paths.ts';
import type { Event, EventOf } from './events.ts';
import type { Call, CallResult, Content, Hash, PermissionMode, Step } from './records.ts';

/** The id of the thread that the user talks to. A subagent's is the id of its `Agent` call. */
export const MAIN = '';

/** How far one call has come along its road. */
export interface CallState {
  call: Call;
  thread: string;
  staged?: EventOf<'call-staged'>;
  asked?: EventOf<'permission-asked'>;
  decided?: EventOf<'permission-decided'>;
  sent?: boolean;
  question?: EventOf<'question-asked'>;
  answer?: EventOf<'question-answered'>;
  plan?: EventOf<'plan-proposed'>;
  planDecision?: EventOf<'plan-decided'>;
  /** Whether its steps or its skill have been logged. */
  effected?: boolean;
  finished?: { seq: number; result: CallResult; files: number };
}

/** Something said to the model. */
export interface Note {
  kind: 'note';
  seq: number;
  source: EventOf<'context-added'>['source'] | 'user' | 'summary';
  text: string;
  label?: string;
  images?: EventOf<'user-said'>['images'];
}

/** A reply with its calls. Whatever is said while they run follows all of their results. */
export interface Exchange {
  kind: 'exchange';
  seq: number;
  reply: EventOf<'model-replied'>;
  calls: CallState[];
}

export type Turn = Note | Exchange;

/** One conversation with a model. */
export interface Thread {
  id: string;
  subagent?: EventOf<'subagent-started'>;
  preamble?: EventOf<'preamble-set'>;
  /** All of them, those that compaction has replaced too. */
  turns: Turn[];
  last?: Exchange;
  /** What stands for the turns before index `from`. */
  compaction?: { from: number; note: Note };
  droppedThrough: number;
  /** The latest note of each source. */
  told: Partial<Record<Note['source'], Note>>;
  /** The decisions logged since the last reply, so that a resumed run logs none twice. */
  decisions: Set<string>;
  seen: Map<string, Hash>;
}

export interface ChangeSet {
  accepted: EventOf<'changes-accepted'>;
  settled?: EventOf<'changes-settled'>;
}

export interface Run {
  started: EventOf<'run-started'>;
  requests: number;
  prompts: number;
  /** Why a hook refused the latest prompt. */
  refusal?: string;
  /** Why a hook ended the run. */
  stopped?: string;
  fallback?: string;
  /** What hooks have granted, which lasts for this run alone. */
  hookRules: NonNullable<EventOf<'hook-ran'>['effects']['rules']>;
  hookMode?: PermissionMode;
  skills: EventOf<'skill-activated'>[];
  /** Whether the open steps are this run's, not an earlier one's. */
  ownsSteps: boolean;
  /** The run's events, for the gates. */
  events: Event[];
  ended?: Pick<EventOf<'run-ended'>, 'seq' | 'verdict' | 'reason'>;
}

/** What a log comes to. Nothing else is kept, so a restart loses nothing. */
export interface State {
  /** Every event, those that a rewind set aside too. */
  log: Event[];
  title: string;
  mode?: PermissionMode;
  model?: string;
  queue: EventOf<'message-queued'>[];
  messageIds: Set<string>;
  threads: Map<string, Thread>;
  calls: Map<string, CallState>;
  /** Calls without a result, oldest first. */
  open: Set<CallState>;
  /** Hook runs by `hookKey`. */
  hooks: Map<string, EventOf<'hook-ran'>[]>;
  changeSets: Map<string, ChangeSet>;
  /** Accepted, and not known to have reached the folder. */
  unsettled: Set<ChangeSet>;
  scratch: Map<string, Content>;
  /** Equal whenever the session's changes, those of hooks apart, come to the same files. */
  files: number;
  sessionRules: string[];
  steps: Step[];
  approvedPlan?: string;
  /** Models whose server has refused tools. */
  textProtocol: Set<string>;
  /** The latest run, ended or not. */
  run?: Run;
}

export const hookKey = (hook: string, occasion: string): string => `${hook}:${occasion}`;

/** Where the whole of a result that was cut can be read. */
export const outputPath = (hash: Hash): string => `${SCRATCH}/output-${hash.slice(0, 8)}.txt`;

export function threadOf(state: State, id: string): Thread {
  let thread = state.threads.get(id);
  if (!thread) {
    thread = { id, turns: [], droppedThrough: 0, told: {}, decisions: new Set(), seen: new Map() };
    state.threads.set(id, thread);
  }
  return thread;
}

export const emptyState = (): State => ({
  log: [],
  title: '',
  queue: [],
  messageIds: new Set(),
  threads: new Map(),
  calls: new Map(),
  open: new Set(),
  hooks: new Map(),
  changeSets: new Map(),
  unsettled: new Set(),
  scratch: new Map(),
  files: 0,
  sessionRules: [],
  steps: [],
  textProtocol: new Set(),
});

/** What was said to a thread's model since its last reply. */
export function notesSinceReply({ turns }: Thread): Note[] {
  return turns.slice(turns.findLastIndex((turn) => turn.kind === 'exchange') + 1) as Note[];
}

export const changeSetOf = ({ changeSets }: State, { id, patch }: Pick<Call, 'id' | 'patch'>): ChangeSet | undefined =>
  changeSets.get(patch ?? id);

/** The result of a call that its run did not see to the end. */
export function interruptedResult(state: State, { call, staged, sent }: CallState): CallResult {
  const { settled } = changeSetOf(state, call) ?? {};
  if (staged && (staged.returned || (settled && !settled.problem))) return staged.result;
  return {
    failure: 'cancelled',
    text: sent
      ? 'This call was sent, and no result came back: it may have happened. Check before you send it again.'
      : 'This call was stopped before it finished, and changed nothing.',
  };
}
