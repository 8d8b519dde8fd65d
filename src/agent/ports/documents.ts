import { extensionOf } from '../paths.ts';
import type { Bytes } from './files.ts';

/** src/documents/formats.ts has a format for each. */
export const DOCUMENT_EXTENSIONS = [
  'docx',
  'xlsx',
  'xlsm',
  'docm',
  'pptm',
  'pptx',
  'pdf',
  'hwp',
  'hwpx',
  'doc',
  'xls',
  'ppt',
] as const;
export type DocumentExtension = (typeof DOCUMENT_EXTENSIONS)[number];

/** Whether the tools see this file as Markdown. csv and tsv are plain text. */
export const isDocument = (path: string): boolean =>
  DOCUMENT_EXTENSIONS.includes(extensionOf(path) as DocumentExtension);

/** What reopening a changed file found. */
export interface Inspection {
  /** Each names its place, such as `Sheet1!B2 is #DIV/0!`. */
  problems: string[];
  /** Cells whose formulas are left for Excel to compute. */
  uncomputed: string[];
}

/** Parses or reopens a file by its extension. Undefined when its kind has nothing to check. */
export type Inspect = (path: string, bytes: Bytes) => Promise<Inspection | undefined>;
