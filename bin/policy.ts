import { readFile } from 'node:fs/promises';
import { resolveSettings } from '../src/agent/settings/resolve.ts';
import { decodeSettings } from '../src/workspace/text.ts';

const OWN_ORIGIN = ' (The app’s own origin is always allowed, but is not known here: list it too.)';

/** Reads the file as the app will. Throws what would stop runs, and returns what would only have no effect. */
export async function checkPolicy(file: string): Promise<string[]> {
  const policy = await readFile(file)
    .then(decodeSettings)
    .catch((error: Error) => error);
  const { problems } = resolveSettings({ policy });
  const fatal = problems.find((problem) => problem.fatal);
  if (fatal) throw new Error(`${file}: ${fatal.message}`);
  return problems.map(({ kind, message }) => `${file}: ${message}${kind === 'unreachable' ? OWN_ORIGIN : ''}`);
}
