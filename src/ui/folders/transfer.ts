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

/** Makes a folder in the browser of the files, named after the first. Undefined when there are none. */
export async function copyIn(files: File[]): Promise<string | undefined> {
  const [first] = files;
  if (!first) return undefined;
  const name = first.webkitRelativePath.split('/')[0] || first.name.replace(/(?<=.)\.[^.]+$/, '');
  const workspace = await ax.createBrowserFolder(name);
  await importInto(workspace, files).catch(async (error: unknown) => {
    await ax.forgetWorkspace(workspace);
    throw error;
  });
  return workspace;
}
