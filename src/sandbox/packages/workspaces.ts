import picomatch from 'picomatch';
import { absolutePath, isWithin } from '../../agent/paths.ts';
import { childOf, nameOf, parentOf } from '../file-names.ts';
import { isFile, type Manifest, readJson } from './manifests.ts';
import type { Reader } from './reader.ts';

export interface Package {
  directory: string;
  manifest: Manifest;
}

/** The paths that globs name, found without listing more than each glob can reach. */
export function expandGlobs(files: Reader, root: string, globs: string[]): string[] {
  function* below(path: string, [segment, ...rest]: string[]): Generator<string> {
    const kind = files.stat(path)?.kind;
    if (kind && segment === undefined) yield path;
    if (kind !== 'directory' || segment === undefined) return;
    if (segment === '**') yield* below(path, rest);
    const fits = picomatch(segment);
    for (const { name } of files.list(path))
      if (name !== 'node_modules' && fits(name))
        yield* below(childOf(path, name), segment === '**' ? [segment, ...rest] : rest);
  }
  const expand = (glob: string) => {
    const { base, glob: pattern } = picomatch.scan(absolutePath(glob, root));
    return [...below(base, pattern ? pattern.split('/') : [])];
  };
  const excluded = new Set(globs.flatMap((glob) => (glob.startsWith('!') ? expand(glob.slice(1)) : [])));
  return [...new Set(globs.flatMap((glob) => (glob.startsWith('!') ? [] : expand(glob))))].filter(
    (path) => !excluded.has(path),
  );
}

function globsIn(files: Reader, root: string): string[] {
  const { workspaces } = readJson<Manifest>(files, childOf(root, 'package.json')) ?? {};
  const path = childOf(root, 'pnpm-workspace.yaml');
  if (!isFile(files, path)) return (Array.isArray(workspaces) ? workspaces : workspaces?.packages) ?? [];
  const list = /^packages:(.*(?:\r?\n(?:[ \t#-].*)?)*)/m.exec(new TextDecoder().decode(files.read(path)))?.[1] ?? '';
  return list.replace(/#.*|^\s*- /gm, '').match(/(?:\{.*?\}|[^\s'",[\]])+/g) ?? [];
}

/** The packages that a directory declares as its workspaces, for npm, Yarn or pnpm. */
export function workspacesOf(files: Reader, root: string): Package[] {
  const globs = globsIn(files, root).map((glob) => `${glob.replace(/\/$/, '')}/package.json`);
  return expandGlobs(files, root, globs).map((path) => ({
    directory: parentOf(path),
    manifest: readJson<Manifest>(files, path) as Manifest,
  }));
}

/** Those that a name, a path or a glob selects, or all if none is given, each after those that it depends on. */
export function chooseWorkspaces(all: Package[], selectors: string[], cwd: string): Package[] {
  const graph = selectors.find((selector) => /\.\.\.|[[\]]/.test(selector));
  if (graph) throw new Error(`The filter ${graph} is not supported here. Give names or paths.`);
  const selects = ({ directory, manifest: { name = '' } }: Package, selector: string) =>
    [name, nameOf(name)].some((spelled) => spelled && picomatch.isMatch(spelled, selector)) ||
    isWithin(directory, absolutePath(selector, cwd)) ||
    picomatch.isMatch(directory, absolutePath(selector, cwd));
  const wanted = selectors.filter((selector) => !selector.startsWith('!'));
  const isChosen = (each: Package) =>
    (wanted.length === 0 || wanted.some((selector) => selects(each, selector))) &&
    !selectors.some((selector) => selector.startsWith('!') && selects(each, selector.slice(1)));
  const [seen, ordered] = [new Set<Package>(), [] as Package[]];
  function add(each: Package): void {
    if (seen.has(each)) return;
    seen.add(each);
    const needed = { ...each.manifest.dependencies, ...each.manifest.devDependencies };
    for (const other of all) if (Object.hasOwn(needed, other.manifest.name)) add(other);
    ordered.push(each);
  }
  for (const each of all) add(each);
  return ordered.filter(isChosen);
}
