import { z } from 'zod';
import { Failure } from '../../agent/failure.ts';
import { hashOf } from '../../agent/hash.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Layer } from '../../agent/ports/files.ts';
import { memoryBlobs, ownLayer } from '../../workspace/own-layer.ts';
import { openText, withLineFeeds } from '../../workspace/text.ts';
import type { Services } from '../services.ts';
import { editKey } from './drafts.ts';
import { checked } from './sessions.ts';

const Edit = z.object({ text: z.string(), base: z.string().nullable() });

/** A file's text, with line feeds. `base` is the hash of the file that it started from, or null if there was none. */
export type Edit = z.infer<typeof Edit>;

export interface EditingApi {
  /** The file as it is now, to edit. `format` names its encoding and its line ends. */
  editFile(workspace: string, path: string): Promise<Edit & { format: string }>;
  /** Writes the text in the file's own encoding and line ends. Writes nothing if the file is no longer `base`. */
  saveFile(workspace: string, path: string, edit: Edit): Promise<'saved' | 'stale'>;
  /** What was typed into the folder's files and not saved, by path. */
  unsavedEdits(workspace: string): Promise<Record<string, Edit>>;
  /** Keeps what was typed, or with no `edit`, forgets it. The file stays as it is. */
  keepEdit(workspace: string, path: string, edit?: Edit): Promise<void>;
}

const LINE_END_NAMES: Record<string, string> = { '\n': 'LF', '\r\n': 'CRLF', '\r': 'CR' };

export function editingApi({ db, folders, settings }: Pick<Services, 'db' | 'folders' | 'settings'>): EditingApi {
  async function open(layer: Layer, workspace: string, path: string) {
    const found = await layer.stat(path);
    if (found && found.size > LIMITS.editedFileBytes)
      throw new Error(`${path} is too large to edit here: the limit is ${LIMITS.editedFileBytes / 2 ** 20} MB.`);
    const bytes = found ? await layer.read(path) : new Uint8Array();
    const file = openText(bytes, (await settings.resolve(workspace)).settings.legacyEncoding);
    if (!file) throw new Error(`${path} is not text, so it cannot be edited here.`);
    return { bytes, file, base: found ? await hashOf(bytes) : null };
  }

  return {
    async editFile(workspace, path) {
      const { lineEndOf } = await import('../../workspace/retype.ts');
      const { file, base } = await open(ownLayer(await folders.open(workspace)), workspace, path);
      const encoding = file.encoding === 'euc-kr' ? 'CP949' : file.encoding.toUpperCase();
      const format = `${encoding}${file.marked ? ' BOM' : ''} · ${LINE_END_NAMES[lineEndOf(file.text)]}`;
      return { text: withLineFeeds(file.text), base, format };
    },
    async saveFile(workspace, path, given) {
      const edit = checked('edit', Edit, given);
      const { retype } = await import('../../workspace/retype.ts');
      const [folder, blobs] = [await folders.open(workspace), memoryBlobs()];
      const layer = ownLayer(folder, { blobs });
      const { bytes, file, base } = await open(layer, workspace, path);
      if (base !== edit.base) return 'stale';
      try {
        await layer.write(path, retype(bytes, file, edit.text));
        await folder.apply(await layer.changes(), blobs, { recovering: false });
        return 'saved';
      } catch (error) {
        if (error instanceof Failure && error.kind === 'stale-file') return 'stale';
        throw error;
      }
    },
    async unsavedEdits(workspace) {
      const prefix = editKey(workspace);
      const rows = await db.values.where('key').startsWith(prefix).toArray();
      return Object.fromEntries(rows.map(({ key, value }) => [key.slice(prefix.length), Edit.parse(value)]));
    },
    async keepEdit(workspace, path, edit) {
      const key = editKey(workspace, path);
      await (edit ? db.values.put({ key, value: checked('edit', Edit, edit) }) : db.values.delete(key));
    },
  };
}
