import { Failure } from '../agent/failure.ts';
import { extensionOf } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { DocumentEdit, ReadOptions } from './format.ts';
import { attempt, editDocument, naming, readDocument, writeDocument } from './index.ts';
import { delimitedFile, delimitedGrid } from './table/delimited.ts';
import type { Grid } from './table/grid.ts';
import { type Table, type TableOptions, tableIn } from './table/table.ts';

interface Files {
  read(path: string): Promise<Bytes>;
  write(path: string, bytes: Bytes): Promise<void>;
}

const isDelimited = (path: string): boolean => /^(csv|tsv|txt)$/.test(extensionOf(path));

function gridsOf(path: string, bytes: Bytes): Promise<Grid[]> {
  if (isDelimited(path)) return naming('read', path, async () => [delimitedGrid(bytes)]);
  return attempt('read', path, async (format) => {
    if (format.grids) return format.grids(bytes);
    await format.read(bytes, { pages: '1' });
    throw new Failure('bad-arguments', 'it has no cells, only text on a page. Read it, and Write its rows to an xlsx.');
  });
}

function sheetsFile(path: string, sheets: unknown): Promise<Bytes> {
  return naming('write', path, async () => {
    const { plansOf, writeSheets } = await import('./xlsx/rows.ts');
    if (extensionOf(path) === 'xlsx') return writeSheets(sheets);
    if (isDelimited(path)) return delimitedFile(plansOf(sheets), extensionOf(path) === 'csv' ? ',' : '\t');
    throw new Failure('bad-arguments', 'rows are written to an xlsx, a csv or a tsv.');
  });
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
      const { bytes, summary } = await editDocument(path, await files.read(path), change, {
        readFile: (named) => files.read(named),
      });
      await files.write(path, bytes);
      return summary;
    },

    /** One sheet or table, without what people put around its rows, and with its numbers and dates as values. */
    async readTable(path: string, options: TableOptions = {}): Promise<Table> {
      const grids = await gridsOf(path, await files.read(path));
      return naming('read', path, async () => tableIn(grids, options));
    },

    /** Every sheet of a workbook or table of a document, cell for cell. */
    readSheets: async (path: string): Promise<Pick<Grid, 'name' | 'rows'>[]> =>
      (await gridsOf(path, await files.read(path))).map(({ name, rows }) => ({ name, rows })),

    /** Takes what `readSheets` gives. A cell may also be `{ formula }` or `{ value }`, each with an optional `format`. */
    writeSheets: async (path: string, sheets: unknown): Promise<void> =>
      files.write(path, await sheetsFile(path, sheets)),
  };
}
