import type { Layer } from '../../agent/ports/files.ts';
import type { Draft } from '../draft.ts';
import { isRooted } from '../file-names.ts';
import type { Walks } from '../protocol.ts';
import { find } from './find.ts';
import { ls } from './ls.ts';
import type { Ground, Top } from './walk.ts';

/** The shell's recursive commands run in the agent's worker, on the index that the Grep and Glob tools use. */
export function walksOf(draft: Draft, layer: Layer, signal: AbortSignal): Walks {
  const served =
    <Rest extends unknown[], Result>(command: (ground: Ground, top: Top, ...rest: Rest) => Promise<Result>) =>
    async (top: Top, ...rest: Rest) => {
      if (!isRooted(top.path) || (await draft.stat(top.path))?.kind !== 'directory') return undefined;
      return command({ layer, list: await draft.lister(), signal }, top, ...rest);
    };
  return {
    grep: served(async (...args) => (await import('./grep.ts')).grep(...args)),
    find: served(find),
    ls: served(ls),
  };
}
