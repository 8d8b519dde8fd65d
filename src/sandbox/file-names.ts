import { absolutePath, isWithin, SCRATCH, WORKSPACE } from '../agent/paths.ts';

/** The one spelling of a path inside the sandbox: absolute, in composed Unicode. */
export const canonical = (path: string, cwd?: string): string => absolutePath(path, cwd).normalize('NFC');

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';

export { nameOf } from '../agent/paths.ts';

export const childOf = (directory: string, name: string): string => `${directory === '/' ? '' : directory}/${name}`;

export const ROOTS = [SCRATCH, WORKSPACE];

export const isRooted = (path: string): boolean => ROOTS.some((root) => isWithin(path, root));

/** The outermost `node_modules` of the folder that the path is in, or is. */
export const packagesRootOf = (path: string): string | undefined =>
  isWithin(path, WORKSPACE) ? /^.*?\/node_modules(?=\/|$)/.exec(path)?.[0] : undefined;

/** The directory and those above it, as far as its root. */
export function upwardFrom(directory: string): string[] {
  return isRooted(directory) ? [directory, ...upwardFrom(parentOf(directory))] : [];
}
