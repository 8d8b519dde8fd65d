import { absolutePath } from '../../agent/paths.ts';
import { childOf, parentOf } from '../file-names.ts';
import { ancestry, isFile, type Manifest, readJson } from './manifests.ts';
import { directoryOf, type Lock, parseLock, snapshotOf } from './pnpm-lock.ts';
import type { Reader } from './reader.ts';
import { workspacesOf } from './workspaces.ts';

/** Where each name in one `node_modules` leads. */
type Targets = Map<string, string>;

interface Store {
  path: string;
  lock: Lock;
  /** Each installed snapshot's directory, and the reverse. */
  directories: Map<string, string>;
  ids: Map<string, string>;
}

const STORE = '/node_modules/.pnpm';

function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/**
 * The symbolic links that package managers put in `node_modules`, which a browser cannot see. They are worked out from
 * what made them: pnpm's lock file, workspaces, and `file:` dependencies.
 */
export class PackageLinks {
  readonly #targets = new Map<string, Targets>();
  readonly #stores = new Map<string, Store | undefined>();

  /** The path, with each link on the way followed. */
  realPath(files: Reader, path: string): string {
    const [first = '', ...rest] = path.split(/\/node_modules(?=\/)/);
    return rest.reduce((owner, part) => {
      const [, name = '', below = ''] = /^\/((?:@[^/]+\/)?[^/]*)(.*)$/.exec(part) ?? [];
      const target = name.startsWith('.') ? undefined : this.linksOf(files, owner).get(name);
      return target ? target + below : `${owner}/node_modules${part}`;
    }, first);
  }

  /** The links in the `node_modules` of a directory. */
  linksOf(files: Reader, owner: string): Targets {
    return remembered(this.#targets, owner, () => {
      if (!owner || files.stat(owner)?.kind !== 'directory') return new Map();
      const linked = this.#byPnpm(files, owner);
      return linked ?? (owner.includes('/node_modules/') ? new Map() : byManifest(files, owner));
    });
  }

  #byPnpm(files: Reader, owner: string): Targets | undefined {
    const [project = '', inside] = owner.split(STORE);
    for (const root of ancestry(project)) {
      const store = remembered(this.#stores, root, () => openStore(files, root + STORE));
      if (!store) continue;
      if (inside === '') return hoisted(store);
      const references = inside
        ? store.lock.snapshots.get(store.ids.get(inside.slice(1)) ?? '')
        : store.lock.importers.get(owner.slice(root.length + 1) || '.');
      return references && targetsOf(store, references, inside ? root : owner);
    }
    return undefined;
  }
}

function openStore(files: Reader, path: string): Store | undefined {
  const lockPath = childOf(path, 'lock.yaml');
  if (!files.stat(parentOf(path)) || !files.stat(path) || !isFile(files, lockPath)) return undefined;
  const lock = parseLock(files.read(lockPath));
  const names = new Set(files.list(path).map(({ name }) => name));
  const installed = [...lock.snapshots.keys()].flatMap((id) => {
    const directory = directoryOf(id, names);
    return directory ? [[id, directory] as const] : [];
  });
  return { path, lock, directories: new Map(installed), ids: new Map(installed.map(([id, name]) => [name, id])) };
}

function targetsOf({ path, directories }: Store, references: Iterable<[string, string]>, base: string): Targets {
  const targets: Targets = new Map();
  for (const [alias, reference] of references) {
    const { id, name } = snapshotOf(alias, reference);
    if (reference.startsWith('link:')) targets.set(alias, absolutePath(reference.slice('link:'.length), base));
    else if (directories.has(id)) targets.set(alias, `${path}/${directories.get(id)}/node_modules/${name}`);
  }
  return targets;
}

/** Every package can find every other there. Of several versions, the one that a project names wins. */
function hoisted(store: Store): Targets {
  const all = [...store.lock.snapshots.values(), ...store.lock.importers.values()].flatMap((each) => [...each]);
  const packages = all.filter(([, reference]) => !reference.startsWith('link:'));
  return targetsOf(store, packages, store.path);
}

function byManifest(files: Reader, owner: string): Targets {
  const { dependencies, devDependencies } = readJson<Manifest>(files, childOf(owner, 'package.json')) ?? {};
  const targets: Targets = new Map();
  for (const [name, wanted] of Object.entries({ ...dependencies, ...devDependencies })) {
    const path = /^(?:file|link):(.+)/.exec(wanted)?.[1];
    const directory = path && absolutePath(path, owner);
    if (directory && files.stat(directory)?.kind === 'directory') targets.set(name, directory);
  }
  for (const { directory, manifest } of workspacesOf(files, owner)) targets.set(manifest.name, directory);
  return targets;
}
