import { Failure } from '../../agent/failure.ts';
import { hashOf } from '../../agent/hash.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { ToolContext } from '../../agent/ports/tool.ts';

/** A file that is about to be changed, if it exists. Refuses one that has changed since the model saw it. */
export async function currentFile(
  spelled: string,
  { layer, seen }: ToolContext,
): Promise<{ path: string; bytes: Bytes; seen: boolean } | undefined> {
  const found = await layer.stat(spelled);
  if (!found) return undefined;
  const { path } = found;
  const bytes = await layer.read(path, found);
  const hash = seen(path);
  if (hash && hash !== (await hashOf(bytes)))
    throw new Failure('stale-file', `${path} has changed since you last read it. Read it again, then redo the change.`);
  return { path, bytes, seen: hash !== undefined };
}
