import { type Options, exports as resolveExports, imports as resolveImports } from 'resolve.exports';
import { messageOf } from '../../../agent/failure.ts';
import { absolutePath, shortPath } from '../../../agent/paths.ts';
import { parentOf } from '../../file-names.ts';
import { PackageLinks } from '../../packages/links.ts';
import { ancestry, isFile, type Manifest, packageOf, readJson } from '../../packages/manifests.ts';
import type { Reader } from '../../packages/reader.ts';
import { NO_NETWORK, nodeError, unavailable } from '../errors.ts';
import { isDependency } from '../stack.ts';
import { type CompilerOptions, compilerOptionsIn } from './compiler-options.ts';

/**
 * Whose rules modules follow. `node` is as strict as Node, so that what runs here runs there. `bundler` (tsx, Vitest)
 * and `jest` guess extensions and mix the two module systems; `jest` also takes packages' CommonJS builds.
 */
export type Dialect = 'node' | 'bundler' | 'jest';
export type Style = 'import' | 'require';

export const isTypeScript = (file: string): boolean => /\.([cm]?ts|tsx)$/.test(file);
export const isLenient = (dialect: Dialect, file: string): boolean =>
  dialect !== 'node' || isTypeScript(file) || file.endsWith('.jsx');

const NODE_EXTENSIONS = ['.js', '.json', '.node'];
const ALL_EXTENSIONS = ['.js', '.ts', '.tsx', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.json', '.node'];

export const fileOfUrl = (url: string | URL): string => decodeURIComponent(new URL(url).pathname);
export const urlOfFile = (file: string): string => `file://${encodeURI(file).replace(/[?#]/g, encodeURIComponent)}`;

/** What the processes of one command share. Packages stay as they are, so their imports are worked out once. */
export class Resolutions {
  readonly links = new PackageLinks();
  readonly inPackages = new Map<string, string>();
}

/** Finds the file that a specifier names. Built-in modules are not its business. */
export class Resolver {
  /** A test configuration's aliases: the specifiers to try in place of one. */
  alias: (specifier: string) => string[] | undefined = () => undefined;
  /** Further directories that bare specifiers are looked up in. */
  roots: string[] = [];
  /** Of `exports` and `imports`, beside the usual ones. `browser` takes the place of `node`. */
  conditions: string[] = [];
  readonly #dialect: Dialect;
  readonly #links: PackageLinks;
  readonly #shared: Map<string, string>;
  readonly #found = new Map<string, string>();
  readonly #options = new Map<string, CompilerOptions>();

  constructor(dialect: Dialect, { links, inPackages }: Resolutions) {
    this.#links = links;
    this.#shared = inPackages;
    this.#dialect = dialect;
  }

  resolve(files: Reader, specifier: string, importer: string, style: Style): string {
    const lenient = isLenient(this.#dialect, importer);
    const aliased = this.alias(specifier);
    const found = isDependency(importer) && !aliased ? this.#shared : this.#found;
    const key = [this.#dialect, this.conditions, style, lenient, parentOf(importer), specifier].join('\0');
    let file = found.get(key);
    for (const candidate of aliased ?? [specifier])
      file ??= this.#find(files, candidate, importer, this.#dialect === 'jest' ? 'require' : style);
    if (!file) throw this.#notFound(files, specifier, importer, style);
    found.set(key, file);
    return file;
  }

  compilerOptions(files: Reader, file: string): CompilerOptions {
    if (isDependency(file)) return {};
    const directory = parentOf(file);
    const options = this.#options.get(directory) ?? compilerOptionsIn(files, directory, this.#links);
    this.#options.set(directory, options);
    return options;
  }

  #find(files: Reader, specifier: string, importer: string, style: Style): string | undefined {
    const lenient = isLenient(this.#dialect, importer);
    if (/^https?:/.test(specifier)) throw unavailable(`Importing ${specifier}`, NO_NETWORK);
    if (specifier.startsWith('file:')) return this.#find(files, fileOfUrl(specifier), importer, style);
    if (/^(\/|\.\.?(\/|$))/.test(specifier)) {
      const named = absolutePath(style === 'import' ? specifier.replace(/\?.*/, '') : specifier, parentOf(importer));
      const path = specifier.includes('node_modules/') ? this.#links.realPath(files, named) : named;
      if (style === 'import' && !lenient) return isFile(files, path) ? path : undefined;
      return /(^|\/)\.{0,2}$/.test(specifier) ? inDirectory(files, path, lenient) : atPath(files, path, lenient);
    }
    const mapped = lenient ? mapPaths(this.compilerOptions(files, importer), specifier) : [];
    return (
      firstOf(mapped, (path) => atPath(files, path, true)) ??
      this.#inPackages(files, specifier, importer, style) ??
      firstOf(this.roots, (root) => atPath(files, absolutePath(specifier, root), true))
    );
  }

  #inPackages(files: Reader, specifier: string, importer: string, style: Style): string | undefined {
    const lenient = isLenient(this.#dialect, importer);
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const through = (
      map: (manifest: Manifest, entry: string, options: Options) => ReturnType<typeof resolveImports>,
      manifest: Manifest,
      directory: string,
      entry: string,
    ) => {
      const { conditions } = this;
      const targets = (require: boolean) =>
        map(manifest, entry, { require, conditions, browser: conditions.includes('browser') }) ?? [];
      let found: string[];
      try {
        found = targets(style === 'require');
      } catch (error) {
        if (!lenient || !messageOf(error).startsWith('No known conditions'))
          throw nodeError('ERR_PACKAGE_PATH_NOT_EXPORTED', `${messageOf(error)}, for ${shortPath(importer)}`);
        found = targets(style !== 'require');
      }
      return firstOf(found, (target) =>
        target.startsWith('.')
          ? atPath(files, absolutePath(target, directory), lenient)
          : this.#inPackages(files, target, `${directory}/package.json`, style),
      );
    };
    const own = packageOf(files, importer);
    if (specifier.startsWith('#')) return own && through(resolveImports, own.manifest, own.directory, specifier);
    if (own?.manifest.name === name && own.manifest.exports)
      return through(resolveExports, own.manifest, own.directory, `.${subpath}`);
    return firstOf(ancestry(parentOf(importer)), (above) => {
      if (above.endsWith('/node_modules')) return undefined;
      const directory = this.#links.linksOf(files, above).get(name) ?? `${above}/node_modules/${name}`;
      const manifest = readJson<Manifest>(files, `${directory}/package.json`);
      if (manifest?.exports) return through(resolveExports, manifest, directory, `.${subpath}`);
      return atPath(files, absolutePath(directory + subpath), lenient);
    });
  }

  #notFound(files: Reader, specifier: string, importer: string, style: Style): Error {
    const meant = specifier.startsWith('.') && atPath(files, absolutePath(specifier, parentOf(importer)), true);
    let advice = '';
    if (meant) advice = ` Node needs the whole file name here: did you mean ${shortPath(meant)}?`;
    else if (/^@?\w/.test(specifier) && !specifier.startsWith('file:'))
      advice =
        " It is not in the folder's node_modules, and nothing can be installed here. Do without it, or ask the user to install it.";
    const code = style === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND';
    return nodeError(code, `Cannot find module '${specifier}' from ${shortPath(importer)}.${advice}`);
  }
}

function firstOf<Item>(items: Iterable<Item>, find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

function asFile(files: Reader, path: string, lenient: boolean): string | undefined {
  const sources = lenient ? [path.replace(/\.([cm]?)js$/, '.$1ts'), path.replace(/\.jsx?$/, '.tsx')] : [];
  const extended = (lenient ? ALL_EXTENSIONS : NODE_EXTENSIONS).map((extension) => path + extension);
  return [path, ...sources, ...extended].find((candidate) => isFile(files, candidate));
}

function inDirectory(files: Reader, path: string, lenient: boolean): string | undefined {
  if (files.stat(path)?.kind !== 'directory') return undefined;
  const manifest = readJson<Manifest>(files, `${path}/package.json`);
  const main = manifest?.main || (lenient && manifest?.module);
  const entries = main ? [main, `${main}/index`, 'index'] : ['index'];
  return firstOf(entries, (entry) => asFile(files, absolutePath(entry, path), lenient));
}

const atPath = (files: Reader, path: string, lenient: boolean): string | undefined =>
  asFile(files, path, lenient) ?? inDirectory(files, path, lenient);

/** Where `paths` and `baseUrl` send a specifier, the longest matching prefix first. */
function mapPaths({ paths = {}, baseUrl, pathsBase }: CompilerOptions, specifier: string): string[] {
  const prefixLength = (pattern: string) => (pattern.includes('*') ? pattern.indexOf('*') : Number.MAX_SAFE_INTEGER);
  const targets = Object.entries(paths)
    .sort(([a], [b]) => prefixLength(b) - prefixLength(a))
    .flatMap(([pattern, places]) => {
      const [prefix = '', suffix] = pattern.split('*');
      if (suffix === undefined) return pattern === specifier ? places : [];
      if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
      const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
      return places.map((place) => place.replace('*', () => middle));
    });
  return [...targets, ...(baseUrl ? [specifier] : [])].map((target) => absolutePath(target, baseUrl ?? pathsBase));
}
