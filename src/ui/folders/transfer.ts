import type { WorkspaceInfo } from '../../worker/api/workspaces.ts';
import { ax } from '../../worker/connect.ts';
import { download } from '../kit/download.ts';

export async function exportFolder({ id, name }: WorkspaceInfo): Promise<void> {
  download(`${name}.zip`, await ax.exportZip(id));
}

/** Adds chosen files to a folder. Those of a chosen directory lose that directory's own name. */
export const importInto = (workspace: string, files: File[]): Promise<string[]> =>
  ax.importFiles(
    workspace,
    files.map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name })),
  );
