import { absolutePath, isScratch, shortPath } from '../../agent/paths.ts';

/** The name under which a failure that belongs to no test is reported. */
export const WHOLE_FILE = '(the file as a whole)';

/** The paths for a report's `loaded`: those in the folder, less installed packages. */
export function ownFiles(paths: Iterable<string>): string[] {
  const own = [...paths].filter((path) => !/\/(node_modules|site-packages)\//.test(absolutePath(path))).map(shortPath);
  return [...new Set(own)].filter((path) => !isScratch(path)).sort();
}
