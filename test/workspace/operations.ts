import fc from 'fast-check';
import type { Layer } from '../../src/agent/ports/files.ts';
import { utf8 } from './memory-folder.ts';

/** Few names, so that files and directories often meet at one path. */
const path = fc.array(fc.constantFrom('a', 'b', '한'), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));

export const operations = fc.array(
  fc.record({
    action: fc.constantFrom('write', 'write', 'mkdir', 'remove'),
    path,
    text: fc.constantFrom('', '1', '22'),
  }),
  { maxLength: 10, size: 'max' },
);
export type Operation = (typeof operations extends fc.Arbitrary<infer All> ? All : never)[number];

/** As `MemoryDisk.snapshot` gives it. */
export type Tree = Record<string, string>;

/** What a plain file system would do. False when it would refuse. */
export function performOnTree(tree: Tree, { action, path, text }: Operation): boolean {
  if (action === 'remove') {
    const gone = Object.keys(tree).filter((each) => each === path || each.startsWith(`${path}/`));
    for (const each of gone) delete tree[each];
    return gone.length > 0;
  }
  const prefixes = path.split('/').map((_, depth, names) => names.slice(0, depth + 1).join('/'));
  const directories = action === 'mkdir' ? prefixes : prefixes.slice(0, -1);
  if (directories.some((each) => each in tree) || (action === 'write' && `${path}/` in tree)) return false;
  for (const directory of directories) tree[`${directory}/`] = '';
  if (action === 'write') tree[path] = text;
  return true;
}

export function treeAfter(all: Operation[], start: Tree = {}): Tree {
  const tree = { ...start };
  for (const operation of all) performOnTree(tree, operation);
  return tree;
}

export function performOnLayer(layer: Layer, { action, path, text }: Operation): Promise<boolean> {
  const done =
    action === 'write'
      ? layer.write(path, utf8(text))
      : action === 'mkdir'
        ? layer.makeDirectory(path)
        : layer.remove(path);
  return done.then(
    () => true,
    () => false,
  );
}

export async function treeOf(layer: Layer, directory = ''): Promise<Tree> {
  const tree: Tree = {};
  for (const { name, kind } of await layer.list(directory)) {
    const path = directory + name;
    if (kind === 'file') tree[path] = Buffer.from(await layer.read(path)).toString();
    else Object.assign(tree, { [`${path}/`]: '' }, await treeOf(layer, `${path}/`));
  }
  return tree;
}
