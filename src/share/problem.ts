import { LIMITS } from '../agent/limits.ts';

export const PROBLEMS = {
  foreign: 'This is not a session from AX Copilot.',
  cut: 'The end of this link or file is missing. Ask for the session as a file.',
  damaged: 'This link or file is damaged. Ask for it again.',
  oversized: `A shared session may hold at most ${LIMITS.sharedBytes / 2 ** 20} MB. Leave out the file contents.`,
  newer: 'A newer version of AX Copilot made this. Update the app, then open it again.',
  locked: 'This session needs its passphrase.',
  'wrong-passphrase': 'That is not the passphrase.',
};

export type ShareProblemKind = keyof typeof PROBLEMS;

export class ShareProblem extends Error {
  readonly kind: ShareProblemKind;

  constructor(kind: ShareProblemKind) {
    super(PROBLEMS[kind]);
    this.kind = kind;
  }
}
