import { z } from 'zod';
import {
  Behavior,
  Call,
  CallResult,
  Change,
  FailureKind,
  Image,
  Input,
  PermissionMode,
  Question,
  Receipt,
  Report,
  Ruling,
  Step,
  ToolSpec,
  Usage,
  Verdict,
} from './records.ts';

export const FORMAT_VERSION = 1;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({
    /** Starts at 1 and rises by one. */
    seq: z.number().int(),
    /** Milliseconds since the epoch. */
    at: z.number(),
    /** For a subagent's event, the id of the `Agent` call that started it. */
    thread: z.string().optional(),
    type: z.literal(type),
    ...shape,
  });

const call = z.string();
const prompt = { id: z.string(), text: z.string(), images: z.array(Image).optional() };

/** What a hook asked for, in one form whichever form it wrote. */
export const HookEffects = z.object({
  decision: Behavior.optional(),
  reason: z.string().optional(),
  /** Ends the run. */
  stop: z.boolean().optional(),
  input: Input.optional(),
  output: z.string().optional(),
  context: z.string().optional(),
  /** For the user alone. */
  message: z.string().optional(),
  rules: z.array(z.object({ behavior: Behavior, rule: z.string() })).optional(),
  mode: PermissionMode.optional(),
});
export type HookEffects = z.infer<typeof HookEffects>;

export const Event = z.discriminatedUnion('type', [
  event('session-created', { version: z.number(), workspace: z.string(), folder: z.string() }),
  event('session-renamed', { title: z.string() }),
  event('model-chosen', { model: z.string() }),
  event('mode-changed', { mode: PermissionMode }),

  event('message-queued', prompt),
  /** Taken back by the user, or refused by a hook. */
  event('message-withdrawn', { id: z.string(), reason: z.string().optional() }),
  event('run-started', { runId: z.string(), model: z.string(), mode: PermissionMode }),
  event('run-resumed', {}),
  event('user-said', prompt),
  /** The user's own shell command, between runs. `call` is the id of its `call-finished` and of its change set. */
  event('shell-started', { call, command: z.string() }),
  /** The system prompt and the tool list of every later request. */
  event('preamble-set', { system: z.string(), tools: z.array(ToolSpec) }),
  /** A user-role message that the user did not type. */
  event('context-added', {
    source: z.enum(['instructions', 'mention', 'mode', 'skill', 'hook', 'gate', 'guard', 'shell', 'rewind']),
    text: z.string(),
    label: z.string().optional(),
    images: z.array(Image).optional(),
    seen: CallResult.shape.seen,
  }),
  event('model-replied', {
    model: z.string(),
    text: z.string(),
    reasoning: z.string().optional(),
    calls: z.array(Call),
    /** Set when the reply did not end by itself. */
    cut: z.enum(['length', 'repeating', 'cancelled']).optional(),
    usage: Usage.optional(),
    /** Our own count of the request's tokens, which `usage` corrects. */
    estimated: z.number().optional(),
    providerData: z.unknown().optional(),
    ms: z.number(),
  }),
  /** A repair, a retry or a remedy that the loop chose. */
  event('decision-made', {
    action: z.enum(['repair', 'retry', 'fallback', 'remedy', 'advice', 'warning', 'notice']),
    kind: z.union([FailureKind, z.string()]),
    message: z.string(),
    call: call.optional(),
    waitMs: z.number().optional(),
    /** For a fallback, the model taken; for the text protocol, the model that needs it. */
    model: z.string().optional(),
  }),

  /** `occasion` and `index` name this one run of the hook, so that a resumed run does not repeat it. */
  event('hook-ran', {
    hook: z.string(),
    name: z.string(),
    occasion: z.string(),
    index: z.number(),
    call: call.optional(),
    outcome: z.enum(['ok', 'blocked', 'failed', 'timed-out']),
    output: z.string(),
    effects: HookEffects,
    changes: z.array(Change).optional(),
    ms: z.number(),
  }),
  /** The call ran on the layer. Nothing has reached the folder, and the model has not seen `result`. */
  event('call-staged', {
    call,
    changes: z.array(Change),
    result: CallResult,
    /** What the rules are asked about, beside the changes. */
    commands: z.array(z.string()).optional(),
    nestedCommands: z.array(z.string()).optional(),
    redirects: z.array(z.string()).optional(),
    reads: z.array(z.string()).optional(),
    /** For an outside call: it has been sent, and `result` is what came back. */
    returned: z.boolean().optional(),
  }),
  /** `rules` is what "for this session" and "always" would allow; empty when it must be asked each time. */
  event('permission-asked', { call, ruling: Ruling, rules: z.array(z.string()) }),
  event('permission-decided', {
    call,
    ruling: Ruling,
    sessionRules: z.array(z.string()).optional(),
    /** For a denial by a rule, the paths that the call would have changed. */
    paths: z.array(z.string()).optional(),
  }),
  /** Logged before the first byte reaches the folder. `id` is the call's, for a call. */
  event('changes-accepted', { id: z.string(), by: z.enum(['call', 'hook', 'user']), changes: z.array(Change) }),
  /** With a `problem`, the folder is as it was before. */
  event('changes-settled', {
    id: z.string(),
    problem: z.object({ kind: FailureKind, message: z.string() }).optional(),
  }),
  /** The call is about to reach outside the tab. */
  event('call-sent', { call }),
  event('call-finished', { call, result: CallResult, ms: z.number() }),

  event('question-asked', { call, questions: z.array(Question) }),
  event('question-answered', { call, text: z.string().optional() }),
  event('plan-proposed', { call, plan: z.string() }),
  /** `plan` is the user's edit of it. */
  event('plan-decided', { call, approved: z.boolean(), comment: z.string().optional(), plan: z.string().optional() }),
  event('steps-set', { call: call.optional(), steps: z.array(Step) }),
  event('skill-activated', {
    call: call.optional(),
    name: z.string(),
    allowedTools: z.array(z.string()).optional(),
    disallowedTools: z.array(z.string()).optional(),
  }),
  event('subagent-started', {
    agent: z.string(),
    prompt: z.string(),
    instructions: z.string().optional(),
    model: z.string().optional(),
    tools: z.array(z.string()).optional(),
    disallowedTools: z.array(z.string()).optional(),
    maxTurns: z.number().optional(),
  }),

  /** Tool results up to and with the step at `through` leave the requests. */
  event('outputs-dropped', { through: z.number() }),
  /** Everything up to and with `through` leaves the requests, and `text` stands in its place. */
  event('history-compacted', { through: z.number(), text: z.string(), trigger: z.enum(['auto', 'manual']) }),

  /** A check that a gate ran: on the final files, on those before the run, or with the original tests. */
  event('check-ran', {
    name: z.string(),
    on: z.enum(['final', 'before', 'original-tests']),
    reports: z.array(Report),
    stamp: CallResult.shape.stamp,
    output: z.string(),
    ms: z.number(),
  }),
  event('run-ended', { verdict: Verdict, reason: z.string(), receipt: Receipt }),
  /** The user meant the last run's change to its tests; this verdict replaces that run's. */
  event('test-changes-accepted', { verdict: Verdict, reason: z.string(), receipt: Receipt }),

  /** The conversation goes back to just after `to`. Files go back through a `changes-accepted`. `undo`: of a rewind. */
  event('rewound', { to: z.number(), conversation: z.boolean(), files: z.boolean(), undo: z.boolean().optional() }),
]);
export type Event = z.infer<typeof Event>;
export type EventOf<Type extends Event['type']> = Extract<Event, { type: Type }>;

type Unstamped<E> = E extends unknown ? Omit<E, 'seq' | 'at'> : never;
export type NewEvent = Unstamped<Event>;
