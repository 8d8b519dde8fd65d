import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';

/** Opens a new session in a folder, or one there that has not been used yet. */
export async function startSession(workspace: string): Promise<void> {
  const unused = (await ax.sessions()).find((summary) => summary.workspace === workspace && summary.seq === 1);
  navigate(`session/${unused?.id ?? (await ax.createSession(workspace))}`);
}
