import type { Edit } from '../../worker/api/editing.ts';
import { ax } from '../../worker/connect.ts';
import { createKeeper } from '../data/keeper.ts';

export interface FilePlace {
  workspace: string;
  path: string;
}

const keeper = createKeeper<FilePlace & { edit?: Edit }>((_, { workspace, path, edit }) =>
  ax.keepEdit(workspace, path, edit),
);

/** Keeps what was typed into a file and not saved, or with no `edit`, forgets it. */
export const keepEdit = ({ workspace, path }: FilePlace, edit?: Edit): Promise<void> =>
  keeper.keep(`${workspace}/${path}`, { workspace, path, edit });

/** By path. */
export async function unsavedEdits(workspace: string): Promise<Map<string, Edit>> {
  const unwritten = [...keeper.unwritten.values()].filter(({ value }) => value.workspace === workspace);
  const edits = new Map(Object.entries(await ax.unsavedEdits(workspace)));
  for (const { value } of unwritten) value.edit ? edits.set(value.path, value.edit) : edits.delete(value.path);
  return edits;
}
