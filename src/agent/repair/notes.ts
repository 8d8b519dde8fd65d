import { TOO_DEEP } from '../nesting.ts';
import type { ReadFailure } from './literal.ts';

type RepairKind =
  | 'text-call'
  | 'tool-name'
  | 'json'
  | 'argument-name'
  | 'argument-type'
  /** Another agent's call, said in our tools. */
  | 'vocabulary';

export interface Repair {
  kind: RepairKind;
  message: string;
}

/** Records one thing that was mended. */
export type Note = (kind: RepairKind, message: string) => void;

/** Why a call cannot run. The message is for the model. */
export class Unusable extends Error {
  readonly kind: 'unknown-tool' | 'bad-arguments' | 'cut-off';

  constructor(kind: Unusable['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

export const cutOff = (): Unusable =>
  new Unusable(
    'cut-off',
    'The arguments ended before they were complete, so nothing ran. Send the whole call again; write long content in several smaller calls.',
  );

export const malformed = (): Unusable =>
  new Unusable(
    'bad-arguments',
    'The arguments are not a JSON object, so nothing ran. Send the call again as JSON, with \\" for each quote inside a string.',
  );

export function unreadable(failure: ReadFailure): Unusable {
  if (failure === 'too-deep') return new Unusable('bad-arguments', `The arguments are ${TOO_DEEP}, so nothing ran.`);
  return failure === 'cut-off' ? cutOff() : malformed();
}
