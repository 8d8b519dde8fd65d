import type { Bytes } from './files.ts';

/** What reopening a changed file found. */
export interface Inspection {
  /** Each names its place, such as `Sheet1!B2 is #DIV/0!`. */
  problems: string[];
  /** Cells whose formulas are left for Excel to compute. */
  uncomputed: string[];
}

/** Parses or reopens a file by its extension. Undefined when its kind has nothing to check. */
export type Inspect = (path: string, bytes: Bytes) => Promise<Inspection | undefined>;
