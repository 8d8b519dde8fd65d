import { FILE } from './statements.ts';

export interface FileClaim {
  path: string;
  /** `exists` is weaker than `changed`: saying that a file was saved is true enough if it is there. */
  says: 'exists' | 'changed' | 'removed';
  /** As in "fixed the crash in a.js", which is true when the cause lay in another file. */
  loosely?: boolean;
}

/** A wording, whose first group holds the files, and what it says of them. */
export type Reading = [source: string, says: FileClaim['says'], loosely?: boolean];

export const FILES = String.raw`(${FILE}(?:\s*(?:,|and|&|와|과|및|,\s*and)\s*${FILE})*)`;
