import { distance } from 'fastest-levenshtein';
import { Failure } from '../../agent/failure.ts';
import { folded, isScratch, isWithin, nameOf, parentOf, SCRATCH, shortPath } from '../../agent/paths.ts';
import type { Layer } from '../../agent/ports/files.ts';

const SUGGESTIONS = 3;

const stemOf = (name: string): string => name.replace(/(.)\.[^.]*$/, '$1');

/** The failure for a path that does not exist, which names the nearest ones that do. */
export async function missingPath(spelled: string, layer: Layer): Promise<Failure> {
  const path = shortPath(spelled);
  const files = await layer.walk(isWithin(path, SCRATCH) ? SCRATCH : '');
  const [whole, name] = [folded(path), folded(nameOf(path))];
  const nearest = [...new Set([...files, ...files.map(parentOf).filter(Boolean)])]
    .map((file) => {
      const other = folded(nameOf(file));
      return { file, apart: Math.min(distance(name, other), stemOf(name) === stemOf(other) ? 1 : name.length) };
    })
    .filter(({ apart }) => apart <= Math.max(1, stemOf(name).length / 3))
    .map(({ file, apart }) => ({ file, rank: apart * 1000 + distance(whole, folded(file)) }))
    .sort((one, other) => one.rank - other.rank)
    .slice(0, SUGGESTIONS)
    .map(({ file }) => file);
  const outside = isScratch(path) && !isWithin(path, SCRATCH) ? ' The folder is /workspace.' : '';
  const advice =
    nearest.length > 0
      ? `Did you mean ${nearest.join(' or ')}?`
      : files.length > 0 && files.length <= 12
        ? `The files are: ${files.join(', ')}.`
        : 'Find it with Glob.';
  return new Failure('not-found', `${path} does not exist.${outside} ${advice}`);
}
