import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';

/** Opens a new session in a folder, or one there that has not been used yet. */
export async function startSession(workspace: string): Promise<string> {
  const unused = (await ax.sessions()).find((summary) => summary.workspace === workspace && summary.seq === 1);
  const id = unused?.id ?? (await ax.createSession(workspace));
  navigate(`session/${id}`);
  return id;
}
