import { Failure } from '../agent/failure.ts';
import { extensionOf } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { DocumentEdit, ReadOptions } from './format.ts';
import { attempt, editDocument, readDocument, writeDocument } from './index.ts';
import type { SheetRows } from './xlsx/rows.ts';

interface Files {
  read(path: string): Promise<Bytes>;
  write(path: string, bytes: Bytes): Promise<void>;
}

function sheetsModule(path: string, ...extensions: string[]) {
  if (!extensions.includes(extensionOf(path)))
    throw new Failure('bad-arguments', `rows are for ${extensions.join(' and ')} files.`);
  return import('./xlsx/rows.ts');
}

/** What scripts can do with documents. Every argument and result survives a structured clone. */
export function documentLibrary(files: Files) {
  return {
    /** Any document, as Markdown. */
    read: async (path: string, options?: ReadOptions): Promise<string> =>
      readDocument(path, await files.read(path), options),

    async write(path: string, markdown: string): Promise<void> {
      await files.write(path, await writeDocument(path, markdown, { readFile: (named) => files.read(named) }));
    },

    async edit(path: string, change: DocumentEdit): Promise<string> {
      const { bytes, summary } = await editDocument(path, await files.read(path), change);
      await files.write(path, bytes);
      return summary;
    },

    /** Every sheet of a workbook, as rows of values. */
    async readSheets(path: string): Promise<SheetRows[]> {
      const bytes = await files.read(path);
      return attempt('read', path, async () => (await sheetsModule(path, 'xlsx', 'xlsm')).readSheets(bytes));
    },

    /** Takes what `readSheets` gives. A cell may also be `{ formula }` or `{ value }`, each with an optional `format`. */
    async writeSheets(path: string, sheets: unknown): Promise<void> {
      await files.write(
        path,
        await attempt('write', path, async () => (await sheetsModule(path, 'xlsx')).writeSheets(sheets)),
      );
    },
  };
}
