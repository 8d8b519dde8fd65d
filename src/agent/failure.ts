import { z } from 'zod';

/** Why a call or a request failed. Each kind has one remedy. Marked pure, so that `messageOf` brings no zod. */
export const FailureKind = /* @__PURE__ */ z.enum([
  'unknown-tool',
  'disabled-tool',
  'bad-arguments',
  'not-found',
  'stale-file',
  'denied',
  'time-out',
  'cut-off',
  'overflow',
  'server',
  'cancelled',
  /** The call was sound, and what it did failed: a non-zero exit, a damaged file. */
  'failed',
]);
export type FailureKind = z.infer<typeof FailureKind>;

/** A failure that the model is told about. Its message says what happened and what to do next. */
export class Failure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
