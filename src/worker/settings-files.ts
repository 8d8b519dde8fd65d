import { Failure, messageOf } from '../agent/failure.ts';
import type { Bytes, Folder } from '../agent/ports/files.ts';
import { FOLDER_FILES, type FolderFiles, type SettingsFile } from '../agent/settings/folder-layer.ts';
import type { Database } from '../db/database.ts';
import { ownLayer } from '../workspace/own-layer.ts';
import { decodeSettings } from '../workspace/text.ts';

const POLICY_KEY = 'policy';
/** How long the host may stay silent before the last policy read is used, or, with none, before runs stop. */
const POLICY_WAIT_MS = { withLast: 5000, first: 30_000 };

/** The host's `policy.json`, or the last one read while the host cannot be reached. */
export async function readPolicy(
  db: Database,
  baseUrl: string,
  isKept = (_text: string) => true,
): Promise<SettingsFile> {
  const last = (await db.values.get(POLICY_KEY))?.value;
  const signal = AbortSignal.timeout(typeof last === 'string' ? POLICY_WAIT_MS.withLast : POLICY_WAIT_MS.first);
  let bytes: Bytes;
  try {
    const response = await fetch(new URL('policy.json', baseUrl), { cache: 'no-store', signal });
    const answer = new Error(`the host answered ${response.status}`);
    if (response.status >= 500) throw answer;
    if (!response.ok) return answer;
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    return typeof last === 'string' ? last : new Error(messageOf(error));
  }
  try {
    const text = decodeSettings(bytes);
    if (text !== last && isKept(text)) await db.values.put({ key: POLICY_KEY, value: text });
    return text;
  } catch (error) {
    return new Error(messageOf(error));
  }
}

/** Read rules do not apply here: these files are where the rules come from. */
export async function readFolderFiles(folder: Folder): Promise<FolderFiles> {
  const layer = ownLayer(folder, { rulesKey: 'settings' });
  const files = FOLDER_FILES.map(async (path) => {
    try {
      return [path, decodeSettings(await layer.read(path))];
    } catch (error) {
      return [path, error instanceof Failure && error.kind === 'not-found' ? '' : new Error(messageOf(error))];
    }
  });
  return Object.fromEntries(await Promise.all(files));
}
