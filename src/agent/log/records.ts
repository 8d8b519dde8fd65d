// The values that events carry. All of them are stored, so a change here is a change of format.
import { z } from 'zod';
import { FAILURE_KINDS } from '../failure.ts';

export const FailureKind = z.enum(FAILURE_KINDS);

/** SHA-256 of some content, in hex. */
export const Hash = z.string().regex(/^[0-9a-f]{64}$/);
export type Hash = z.infer<typeof Hash>;

/** What stands at a path: a file's content, a directory, or nothing. */
export const Content = z.union([Hash, z.literal('directory'), z.null()]);
export type Content = z.infer<typeof Content>;

/** `path` is a short path (see `shortPath`), spelled as it is on disk. */
export const Change = z.object({ path: z.string(), before: Content, after: Content });
export type Change = z.infer<typeof Change>;

export const Image = z.object({ hash: Hash, mediaType: z.string() });
export type Image = z.infer<typeof Image>;

export const Input = z.record(z.string(), z.unknown());
export type Input = z.infer<typeof Input>;

export const ToolSpec = z.object({ name: z.string(), description: z.string(), parameters: Input });
export type ToolSpec = z.infer<typeof ToolSpec>;

/** A tool call after repair. With a `problem`, it never runs: the problem is its result. */
export const Call = z.object({
  id: z.string(),
  name: z.string(),
  input: Input,
  problem: z.object({ kind: FailureKind, message: z.string() }).optional(),
  repairs: z.array(z.object({ kind: z.string(), message: z.string() })).optional(),
  /** For the calls made from one patch, the id of the first, which is also that of their one change set. */
  patch: z.string().optional(),
  /** What the provider needs back on this call, such as a thought signature. */
  providerData: z.unknown().optional(),
});
export type Call = z.infer<typeof Call>;

/** `input` includes the `cached` tokens. */
export const Usage = z.object({ input: z.number(), output: z.number(), cached: z.number().optional() });
export type Usage = z.infer<typeof Usage>;

export const TestResult = z.object({
  file: z.string(),
  /** With the names of its suites before it, joined by ` > `. */
  name: z.string(),
  status: z.enum(['passed', 'failed', 'skipped']),
  message: z.string().optional(),
});
export type TestResult = z.infer<typeof TestResult>;

/** What a test runner or a type checker found, from its own records and never from printed text. */
export const Report = z.object({
  runner: z.string(),
  kind: z.enum(['tests', 'types']),
  /** False when the runner was ended before it had run all that it found. */
  complete: z.boolean(),
  /** True when arguments chose only some files or tests. */
  filtered: z.boolean(),
  /** A file that does not load is one failed test. A type check gives one per error, or one that passed. */
  tests: z.array(TestResult),
  /** Short paths of the folder's files that were loaded, read or checked, less `node_modules`. */
  loaded: z.array(z.string()),
});
export type Report = z.infer<typeof Report>;

/** A command that the shell dispatched, with its words expanded. `nested` ones came from a package script. */
export const Dispatch = z.object({ argv: z.array(z.string()), nested: z.boolean().optional() });
export type Dispatch = z.infer<typeof Dispatch>;

export const Step = z.object({ content: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) });
export type Step = z.infer<typeof Step>;

export const Question = z.object({
  question: z.string(),
  header: z.string().optional(),
  options: z.array(z.object({ label: z.string(), description: z.string().optional() })).optional(),
  multiSelect: z.boolean().optional(),
});
export type Question = z.infer<typeof Question>;

export const CallResult = z.object({
  /** What the model is told. */
  text: z.string(),
  failure: FailureKind.optional(),
  /** The whole output, when `text` was cut. */
  whole: Hash.optional(),
  images: z.array(Image).optional(),
  /** The files that the model has now seen, by short path. */
  seen: z.record(z.string(), Hash).optional(),
  reports: z.array(Report).optional(),
  /** Sums up the versions of the files that `reports` loaded. */
  stamp: z.string().optional(),
  exitCode: z.number().optional(),
});
export type CallResult = z.infer<typeof CallResult>;

export const Verdict = z.enum([
  'cancelled',
  'error',
  'stuck',
  'failed',
  'blocked',
  'unverified',
  'verified',
  'answered',
]);
export type Verdict = z.infer<typeof Verdict>;

export const PermissionMode = z.enum(['default', 'acceptEdits', 'plan', 'dontAsk', 'bypassPermissions']);
export type PermissionMode = z.infer<typeof PermissionMode>;

export const Behavior = z.enum(['allow', 'ask', 'deny']);
export type Behavior = z.infer<typeof Behavior>;

/** What the rules say of a call, and who said it. */
export const Ruling = z.object({
  behavior: Behavior,
  /** `mode` and `built-in` stand for no written rule; `person` is an answer to the question. */
  layer: z.enum(['policy', 'user', 'folder', 'session', 'hook', 'skill', 'mode', 'built-in', 'person']),
  rule: z.string().optional(),
  reason: z.string(),
});
export type Ruling = z.infer<typeof Ruling>;

/** The `seq` in each line is the event that proves it. */
export const Receipt = z.object({
  files: z.array(Change.extend({ seq: z.number() })),
  checks: z.array(
    z.object({
      name: z.string(),
      seq: z.number(),
      after: z.object({ passed: z.number(), failed: z.number(), skipped: z.number() }),
      before: z.object({ passed: z.number(), failed: z.number(), skipped: z.number() }).optional(),
    }),
  ),
  openSteps: z.array(z.string()),
  findings: z.array(
    z.object({
      kind: z.enum([
        'regression',
        'broken-file',
        'false-claim',
        'denied',
        'failed-change',
        'open-steps',
        'no-check',
        'old-failure',
        'new-failure',
        'flaky',
        'weakened-tests',
        'uncovered',
        'uncomputed',
        'gate-off',
      ]),
      /** The files, tests, cells or steps concerned. */
      subjects: z.array(z.string()),
      message: z.string(),
      seq: z.number().optional(),
    }),
  ),
});
export type Receipt = z.infer<typeof Receipt>;
