import type { DocumentExtension } from '../agent/ports/documents.ts';
import type { Format } from './format.ts';

interface Listed {
  load(): Promise<Format>;
  /** What to do instead, where the format cannot be written or edited. */
  instead?: string;
}

const retired = (modern: string): Listed => ({
  load: () => import('./retired.ts'),
  instead: `Write a .${modern} file instead.`,
});

/** A new file has no macros, so these are read and edited, and never written. */
const withMacros = (plain: string, load: Listed['load']): Listed => ({
  load: async () => ({ ...(await load()), write: undefined }),
  instead: `Write a .${plain} file instead, or Edit one that exists.`,
});

const BY_EXTENSION: Record<DocumentExtension, Listed> = {
  docx: { load: () => import('./docx/index.ts') },
  xlsx: { load: () => import('./xlsx/index.ts') },
  xlsm: withMacros('xlsx', () => import('./xlsx/index.ts')),
  docm: withMacros('docx', () => import('./docx/index.ts')),
  pptm: withMacros('pptx', () => import('./pptx/index.ts')),
  pptx: { load: () => import('./pptx/index.ts') },
  pdf: {
    load: () => import('./pdf/index.ts'),
    instead: 'A PDF cannot be edited in place: edit its source, or Read it and Write a new file.',
  },
  hwp: {
    load: () => import('./hwp/index.ts'),
    instead: 'An hwp can only be read. Write an .hwpx, or save it as hwpx in Hangul and edit that.',
  },
  hwpx: { load: () => import('./hwpx/index.ts') },
  doc: retired('docx'),
  xls: {
    load: () => import('./xls.ts'),
    instead: 'An xls can only be read. Write an .xlsx, or save it as xlsx in Excel and edit that.',
  },
  ppt: retired('pptx'),
};

/** Every format, by extension. Each loads on first use. */
export const FORMATS = new Map(Object.entries(BY_EXTENSION));
