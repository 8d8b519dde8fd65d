/** Why a call or a request failed. Each kind has one remedy. */
export const FAILURE_KINDS = [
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
] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

/** A failure that the model is told about. Its message says what happened and what to do next. */
export class Failure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
