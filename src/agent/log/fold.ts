import { isScratch } from '../paths.ts';
import type { Event, EventOf } from './events.ts';
import type { CallResult, Change } from './records.ts';
import {
  type CallState,
  emptyState,
  hookKey,
  interruptedResult,
  MAIN,
  type Note,
  outputPath,
  type State,
  type Thread,
  threadOf,
} from './state.ts';

const TITLE_LENGTH = 80;

export function fold(events: Iterable<Event>): State {
  const state = emptyState();
  for (const event of events) extend(state, event);
  return state;
}

/** Folds one more event into `state`, in place, so that a step costs the same in a session of any length. */
export function extend(state: State, event: Event): void {
  state.log.push(event);
  if (event.type !== 'rewound' || !event.conversation) {
    reduce(state, event);
    return;
  }
  const earlier = emptyState();
  for (const kept of eventsInEffect(state.log)) reduce(earlier, kept);
  const { log, title, unsettled } = state;
  for (const set of unsettled) earlier.changeSets.set(set.accepted.id, set);
  const unset = { mode: undefined, model: undefined, approvedPlan: undefined, run: undefined };
  Object.assign(state, unset, earlier, { log, title, unsettled });
}

/** The event that stands before this one, once what a rewind set aside is skipped. */
export const previousSeq = (event: Event): number =>
  event.type === 'rewound' && event.conversation ? Math.min(event.to, event.seq - 1) : event.seq - 1;

/** The events of a whole log that no rewind has set aside. */
export function eventsInEffect(log: Event[]): Event[] {
  const kept: Event[] = [];
  for (let index = log.length - 1; index >= 0; ) {
    const event = log[index] as Event;
    kept.push(event);
    index -= event.seq - previousSeq(event);
  }
  return kept.reverse();
}

function reduce(state: State, event: Event): void {
  const thread = threadOf(state, event.thread ?? MAIN);
  const call = 'call' in event && event.call !== undefined ? state.calls.get(event.call) : undefined;
  const run = state.run?.ended ? undefined : state.run;
  run?.events.push(event);

  switch (event.type) {
    case 'session-created':
    case 'run-resumed':
    case 'check-ran':
      break;
    case 'session-renamed':
      state.title = event.title;
      break;
    case 'model-chosen':
      state.model = event.model;
      if (run) run.fallback = undefined;
      break;
    case 'mode-changed':
      state.mode = event.mode;
      if (run) run.hookMode = undefined;
      break;
    case 'message-queued':
      state.queue.push(event);
      state.messageIds.add(event.id);
      state.title ||= [...event.text.slice(0, 1000).trim().replace(/\s+/g, ' ')].slice(0, TITLE_LENGTH).join('');
      break;
    case 'message-withdrawn':
      state.queue = state.queue.filter(({ id }) => id !== event.id);
      if (run) run.refusal = event.reason;
      break;
    case 'run-started':
      state.run = { started: event, requests: 0, prompts: 0, hookRules: [], skills: [], ownsSteps: false, events: [] };
      if (state.steps.every(({ status }) => status === 'completed')) {
        state.steps = [];
        state.approvedPlan = undefined;
      }
      break;
    case 'user-said':
      state.queue = state.queue.filter(({ id }) => id !== event.id);
      if (run) run.prompts++;
      say(thread, { seq: event.seq, source: 'user', text: event.text, images: event.images });
      break;
    case 'shell-started':
      state.messageIds.add(event.call);
      break;
    case 'preamble-set':
      thread.preamble = event;
      break;
    case 'context-added':
      say(thread, { seq: event.seq, source: event.source, text: event.text, label: event.label, images: event.images });
      see(thread, event.seen);
      break;
    case 'model-replied':
      addReply(state, thread, event);
      if (run) run.requests++;
      break;
    case 'decision-made':
      thread.decisions.add(decisionKey(event));
      if (event.action === 'fallback' && run) run.fallback = event.model;
      else if (event.model) state.textProtocol.add(event.model);
      break;
    case 'hook-ran':
      addHookRun(state, thread, event);
      // What was staged belongs to the old input.
      if (call && event.effects.input) call.staged = undefined;
      break;
    case 'call-staged':
      if (call) call.staged = event;
      break;
    case 'permission-asked':
      if (call) call.asked = event;
      break;
    case 'permission-decided':
      if (call) call.decided = event;
      if (event.sessionRules) state.sessionRules = [...state.sessionRules, ...event.sessionRules];
      break;
    case 'changes-accepted': {
      const set = { accepted: event };
      state.changeSets.set(event.id, set);
      state.unsettled.add(set);
      break;
    }
    case 'changes-settled':
      settle(state, event);
      break;
    case 'call-sent':
      if (call) call.sent = true;
      break;
    case 'call-finished':
      if (event.result.whole) state.scratch.set(outputPath(event.result.whole), event.result.whole);
      if (call) finish(state, call, event.result, event.seq);
      break;
    case 'question-asked':
      if (call) call.question = event;
      break;
    case 'question-answered':
      if (call) call.answer = event;
      break;
    case 'plan-proposed':
      if (call) call.plan = event;
      break;
    case 'plan-decided':
      if (call) call.planDecision = event;
      if (event.approved) state.approvedPlan = event.plan ?? call?.plan?.plan;
      break;
    case 'steps-set':
      state.steps = event.steps;
      if (run) run.ownsSteps = true;
      if (call) call.effected = true;
      break;
    case 'skill-activated':
      run?.skills.push(event);
      if (call) call.effected = true;
      break;
    case 'subagent-started':
      thread.subagent = event;
      break;
    case 'outputs-dropped':
      thread.droppedThrough = event.through;
      break;
    case 'history-compacted': {
      const from = thread.turns.findLastIndex(({ seq }) => seq <= event.through) + 1;
      thread.compaction = { from, note: { kind: 'note', seq: event.seq, source: 'summary', text: event.text } };
      break;
    }
    case 'run-ended':
    case 'test-changes-accepted':
      endRun(state, event);
      break;
    case 'rewound':
      if (!event.conversation) break;
      state.queue = [];
      if (run) endRun(state, { seq: event.seq, verdict: 'cancelled', reason: 'The run was rewound.' });
      break;
    default:
      event satisfies never;
  }
}

export const decisionKey = ({ call, message }: { call?: string; message: string }): string => `${call}:${message}`;

function say(thread: Thread, fields: Omit<Note, 'kind'>): void {
  const note: Note = { kind: 'note', ...fields };
  thread.turns.push(note);
  thread.told[note.source] = note;
}

function see(thread: Thread, seen: CallResult['seen']): void {
  for (const [path, hash] of Object.entries(seen ?? {})) thread.seen.set(path, hash);
}

function addReply(state: State, thread: Thread, reply: EventOf<'model-replied'>): void {
  const calls = reply.calls.map((call): CallState => ({ call, thread: thread.id }));
  for (const call of calls) {
    state.calls.set(call.call.id, call);
    state.open.add(call);
  }
  thread.last = { kind: 'exchange', seq: reply.seq, reply, calls };
  thread.turns.push(thread.last);
  thread.decisions.clear();
}

function addHookRun(state: State, thread: Thread, event: EventOf<'hook-ran'>): void {
  const key = hookKey(event.hook, event.occasion);
  state.hooks.set(key, [...(state.hooks.get(key) ?? []), event]);
  const { context, rules, mode, stop, reason } = event.effects;
  if (context) say(thread, { seq: event.seq, source: 'hook', text: context, label: event.hook });
  if (!state.run || state.run.ended) return;
  if (rules) state.run.hookRules = [...state.run.hookRules, ...rules];
  if (mode) state.run.hookMode = mode;
  if (stop) state.run.stopped = reason ?? event.name;
}

function settle(state: State, event: EventOf<'changes-settled'>): void {
  const set = state.changeSets.get(event.id);
  if (!set) return;
  set.settled = event;
  state.unsettled.delete(set);
  if (event.problem) return;
  const maker = state.calls.get(event.id);
  const seen = maker && threadOf(state, maker.thread).seen;
  for (const change of set.accepted.changes) {
    const { path, before, after } = change;
    // A hook that keeps a log would otherwise make every step look like progress.
    if (set.accepted.by !== 'hook') state.files ^= mark(`${path}\0${before}`) ^ mark(`${path}\0${after}`);
    if (isScratch(path)) after === null ? state.scratch.delete(path) : state.scratch.set(path, after);
    if (seen) seeChange(seen, change);
  }
}

/** The model knows what it wrote only if it knew what was there. */
export function seeChange(seen: Thread['seen'], { path, before, after }: Change): void {
  if (after === null || after === 'directory') seen.delete(path);
  else if (before === null || seen.get(path) === before) seen.set(path, after);
}

/** FNV-1a. */
function mark(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

function finish(state: State, call: CallState, result: CallResult, seq: number): void {
  call.finished = { seq, result, files: state.files };
  state.open.delete(call);
  see(threadOf(state, call.thread), result.seen);
}

function endRun(
  state: State,
  { seq, verdict, reason }: Pick<EventOf<'run-ended'>, 'seq' | 'verdict' | 'reason'>,
): void {
  for (const call of state.open) finish(state, call, interruptedResult(state, call), seq);
  if (state.run) state.run.ended = { seq, verdict, reason };
}
