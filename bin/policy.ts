import { readFile } from 'node:fs/promises';
import { resolveSettings } from '../src/agent/settings/resolve.ts';
import { decodeSettings } from '../src/workspace/text.ts';

/** Reads the file as the app will. Throws what would stop runs, and returns what would only have no effect. */
export async function checkPolicy(file: string): Promise<string[]> {
  const policy = await readFile(file)
    .then(decodeSettings)
    .catch((error: Error) => error);
  const { problems } = resolveSettings({ policy });
  const fatal = problems.find((problem) => problem.fatal);
  if (fatal) throw new Error(`${file}: ${fatal.message}`);
  return problems.map(({ message }) => `${file}: ${message}`);
}
