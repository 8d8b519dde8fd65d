import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';

const DIRECTORY = new URL('../node_modules/.cache/ax-copilot/', import.meta.url);

/** What `make` gave the last time for this name, which must change whenever the content would. */
export async function cached(name: string, make: () => Promise<Uint8Array | string>): Promise<Uint8Array> {
  const file = new URL(name, DIRECTORY);
  const kept = await readFile(file).catch(() => undefined);
  if (kept) return kept;
  const content = Buffer.from(await make());
  // Builds may run side by side, and must never see half a file.
  const draft = new URL(randomUUID(), DIRECTORY);
  await mkdir(DIRECTORY, { recursive: true });
  await writeFile(draft, content);
  await rename(draft, file);
  return content;
}
