import type TypeScript from 'typescript-6';
import { shortPath } from '../../agent/paths.ts';
import type { Process } from '../program.ts';
import { loadPack } from './packs.ts';
import { checkpointRealm, setGlobals } from './realm.ts';

let compiler: typeof TypeScript | undefined;

/** The real compiler. It takes a second to load, so it stays for later programs. */
export async function loadTypeScript(host: Pick<Process, 'asset'>): Promise<typeof TypeScript> {
  if (compiler) return compiler;
  const open = await loadPack(host, 'typescript');
  // It would take a running program's `process` for Node's, and hold on to it.
  const restore = checkpointRealm();
  setGlobals({ process: undefined });
  compiler = open(() => undefined)('typescript-6');
  restore();
  return compiler;
}

export function loadedTypeScript(file: string): typeof TypeScript {
  if (compiler) return compiler;
  throw new Error(
    `${shortPath(file)} has decorators or namespaces, so it cannot be required by a computed path. Name it in a plain import, or use import().`,
  );
}
