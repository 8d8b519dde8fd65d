import type { Inspection } from '../agent/ports/documents.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { Grid } from './table/grid.ts';

export interface ReadOptions {
  /** Part of a workbook: `Sales`, `Sales!A1:D50` or `A1:D50`. */
  range?: string;
  /** Pages of a PDF or slides of a deck: `3`, `1-5` or `1,4-6`. */
  pages?: string;
}

export interface WriteOptions {
  /** Reads an image or a template that the Markdown names, by an absolute or workspace-relative path. */
  readFile?(path: string): Promise<Bytes>;
}

/** What a writer may ask of the folder. Paths are as the Markdown spells them. */
export type ReadFile = (path: string) => Promise<Bytes>;

export interface DocumentEdit {
  /** In a workbook, empty with no `cell` (or with a sheet's name as `cell`) appends the rows of `new_string`. */
  old_string?: string;
  new_string: string;
  replace_all?: boolean;
  /** `B2` or `Sales!B2`. */
  cell?: string;
  /** Makes the edit as tracked changes, in a docx. */
  track_changes?: boolean;
}

export interface Edited {
  bytes: Bytes;
  /** One line for the model, such as `Replaced 2 matches.` */
  summary: string;
}

/** What a format can do. One without `inspect` is checked by reading it. */
export interface Format {
  read(bytes: Bytes, options: ReadOptions): Promise<string>;
  /** A workbook's sheets, or a document's tables. */
  grids?(bytes: Bytes): Promise<Grid[]>;
  write?(markdown: string, readFile: ReadFile): Promise<Bytes>;
  edit?(bytes: Bytes, edit: DocumentEdit, readFile: ReadFile): Promise<Edited>;
  inspect?(bytes: Bytes): Promise<Inspection>;
}
