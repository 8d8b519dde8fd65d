import { extensionOf, shortPath } from '../../../agent/paths.ts';
import type { Bytes } from '../../../agent/ports/files.ts';
import { parentOf } from '../../file-names.ts';
import { packageOf } from '../../packages/manifests.ts';
import type { Reader } from '../../packages/reader.ts';
import { RUN_ELSEWHERE, unavailable } from '../errors.ts';
import type { Runtime } from '../runtime.ts';
import { isDependency } from '../stack.ts';
import { isAsset, loadAsset } from './assets.ts';
import { compile, parseJson, type Rules } from './compile.ts';
import { type EsModule, evaluateEsModule } from './es-module.ts';
import { createNamespace, exportAll, type Namespace, namespaceOf } from './namespace.ts';
import { lateRequests, type Mention, noteLate, type Prefetcher } from './prefetch.ts';
import { createExtensions, type Extensions, throughHook } from './require-hooks.ts';
import { isLenient, Resolver, type Style, urlOfFile } from './resolve.ts';
import { type Context, contextOf, type Dependency } from './rewrite.ts';
import { runAsync, runNow, type Steps, wait } from './steps.ts';

/** Node's `module` object. */
interface Module {
  id: string;
  filename: string;
  path: string;
  exports: unknown;
  loaded: boolean;
  parent: Module | null;
  children: Module[];
  paths: string[];
  require(specifier: string): unknown;
}

/** Gives a module's exports, in place of the real ones. */
export type Substitute = () => Steps<unknown>;

/** Loads ES modules and CommonJS, each able to use the other. */
export class Loader {
  readonly resolver: Resolver;
  cache: Record<string, Module> = Object.create(null);
  /** Modules that the runtime provides, such as `vitest`, by specifier. */
  readonly provided = new Map<string, (importer: string) => unknown>();
  /** Where module mocks come in. `id` is from `identify`. */
  substitute: (id: string, specifier: string, importer: string) => Substitute | undefined = () => undefined;
  /** Specifiers that are not worth bringing in. */
  ignored: RegExp | undefined;
  /** Whether style sheets and media can be imported, as under Vite. */
  loadsAssets = false;
  /** Files whose imports run where they stand, as TypeScript compiles them, and not first. */
  importsInPlace: RegExp | undefined;
  /** Added to `import.meta`. */
  meta: object = {};
  readonly extensions: Extensions;
  readonly #runtime: Runtime;
  readonly #prefetcher: Prefetcher;
  readonly #evaluations = new WeakMap<Module, Promise<unknown>>();
  #main: string | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.resolver = new Resolver(runtime.options.dialect, runtime.prefetcher.resolutions);
    this.#prefetcher = runtime.prefetcher;
    this.extensions = createExtensions(runtime.host.files);
  }

  /** Brings in what `mentions` name, and all that those import. */
  async prefetch(mentions: Mention[], importer: string): Promise<void> {
    const visit = async ({ specifier, style }: Mention) => {
      if (this.provided.has(specifier) || this.ignored?.test(specifier)) return;
      // A hook may yet turn an `import` into a `require`.
      const file = (await this.locate(specifier, importer, style)) ?? (await this.locate(specifier, importer));
      if (file) await this.prefetch(await this.#prefetcher.scan(file), file);
    };
    await Promise.all(mentions.map(visit));
  }

  /** The file that a specifier names, with all brought in that it takes to tell. */
  locate(specifier: string, importer: string, style: Style = 'require'): Promise<string | undefined> {
    return this.#prefetcher.attempt((files) => {
      const id = this.#resolve(files, specifier, importer, style);
      return id.startsWith('/') && this.#rules(files, id) ? id : undefined;
    });
  }

  async prefetchFiles(paths: string[]): Promise<void> {
    await Promise.all([
      ...paths.map((path) => this.prefetch([{ specifier: path, style: 'require' }], path)),
      ...lateRequests().map(([importer, mentions]) => this.#prefetchLate(mentions, importer)),
    ]);
  }

  /** A package that loads one of its own files by a computed name, as rules or plug-ins are, loads the others too. */
  async #prefetchLate(mentions: Mention[], importer: string): Promise<void> {
    await this.prefetch(mentions, importer);
    for (const { specifier } of mentions.filter((each) => /^[./]/.test(each.specifier))) {
      const file = await this.locate(specifier, importer);
      if (!file || !isDependency(file)) continue;
      const entries = (await this.#prefetcher.attempt((files) => files.list(parentOf(file)))) ?? [];
      const scripts = entries.filter(({ name }) => /\.c?js$/.test(name));
      await this.prefetch(
        scripts.map(({ name }) => ({ specifier: `./${name}`, style: 'require' })),
        file,
      );
    }
  }

  /** Throws if the file does not parse. */
  check(file: string): void {
    const { files } = this.#runtime.host;
    compile(file, files.read(file), this.#rules(files, file));
  }

  /** Runs the program's entry point: a file, or `source` as if it were that file. */
  async runMain(file: string, source?: Bytes, format?: Rules['format']): Promise<void> {
    this.#main = file;
    await runAsync(this.#evaluate(file, [], source, format));
  }

  require(specifier: string, importer: string): unknown {
    return this.#noting(specifier, importer, () => runNow(this.#exportsOf(specifier, importer, 'require', [importer])));
  }

  /** If `work` voids the run for lack of a file, the next attempt brings in the module and all that it imports. */
  #noting<Result>(specifier: string, importer: string, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (this.#runtime.isVoid) noteLate(specifier, importer);
      throw error;
    }
  }

  async import(specifier: string, importer: string): Promise<Namespace> {
    await this.#runtime.loop.hold(this.prefetch([{ specifier, style: 'import' }], importer));
    const { value } = await runAsync(this.#exportsOf(specifier, importer, 'import', []));
    return this.#namespace(value, importer);
  }

  /** A file's path, `node:` and a built-in's name, or for what does not exist, a name that stays the same. */
  identify(specifier: string, importer: string, style: Style): string {
    try {
      return this.#resolve(this.#runtime.host.files, specifier, importer, style);
    } catch {
      return `missing:${specifier.startsWith('.') ? new URL(specifier, urlOfFile(importer)) : specifier}`;
    }
  }

  /** The real module's exports, whatever stands in for it. */
  *actual(specifier: string, importer: string, style: Style, chain: string[] = []): Steps<unknown> {
    const id = this.#resolve(this.#runtime.host.files, specifier, importer, style);
    if (!id.startsWith('/')) return this.#runtime.builtins.require(id);
    if (this.loadsAssets && isAsset(specifier, id)) return loadAsset(this.#runtime, specifier, id);
    return yield* this.#evaluate(id, chain);
  }

  createRequire(importer: string) {
    const require = Object.assign((specifier: string) => this.require(specifier, importer), {
      resolve: (specifier: string, options?: { paths?: string[] }) => {
        const from = options?.paths?.[0] ? `${options.paths[0]}/index.js` : importer;
        const id = this.#noting(specifier, from, () =>
          this.#resolve(this.#runtime.host.files, specifier, from, 'require'),
        );
        return id.startsWith('/') ? id : specifier;
      },
      extensions: this.extensions,
    });
    return Object.defineProperties(require, {
      cache: { get: () => this.cache },
      main: { get: () => (this.#main ? this.cache[this.#main] : undefined) },
    });
  }

  #resolve(files: Reader, specifier: string, importer: string, style: Style): string {
    return this.#runtime.builtins.idOf(specifier) ?? this.resolver.resolve(files, specifier, importer, style);
  }

  #namespace(exports: unknown, importer: string): Namespace {
    return namespaceOf(exports, isLenient(this.#runtime.options.dialect, importer));
  }

  *#exportsOf(specifier: string, importer: string, style: Style, chain: string[]): Steps<unknown> {
    const provide = this.provided.get(specifier);
    if (provide) return provide(importer);
    const substitute = this.substitute(this.identify(specifier, importer, style), specifier, importer);
    return yield* substitute ? substitute() : this.actual(specifier, importer, style, chain);
  }

  #rules(files: Reader, file: string): Rules {
    const lenient = isLenient(this.#runtime.options.dialect, file);
    const byName = { mjs: 'module', mts: 'module', cjs: 'commonjs' }[extensionOf(file)];
    const format = byName ?? (lenient ? undefined : packageOf(files, file)?.manifest.type);
    return {
      format: format === 'module' || format === 'commonjs' ? format : undefined,
      lenient,
      compilerOptions: lenient ? this.resolver.compilerOptions(files, file) : {},
    };
  }

  /** `chain` holds the modules that are waiting for this one: to wait for them in turn would never end. */
  *#evaluate(file: string, chain: string[], source?: Bytes, format?: Rules['format']): Steps<unknown> {
    const known = this.cache[file];
    if (known) {
      const evaluation = this.#evaluations.get(known);
      if (evaluation && !chain.includes(file)) yield* wait(evaluation);
      return known.exports;
    }
    const { files } = this.#runtime.host;
    if (file.endsWith('.node')) throw unavailable(`The native add-on ${shortPath(file)}`, RUN_ELSEWHERE);
    const bytes = source ?? files.read(file);
    if (!source) this.#runtime.options.onRead?.(file);
    const require = this.createRequire(file);
    const path = parentOf(file);
    const parent = this.cache[chain.at(-1) ?? ''] ?? null;
    const module: Module = {
      id: file,
      filename: file,
      path,
      exports: {},
      loaded: false,
      parent,
      children: [],
      paths: [],
      require,
    };
    const { cache } = this;
    cache[file] = module;
    try {
      const rules = this.#rules(files, file);
      const code = source || rules.format === 'module' ? bytes : throughHook(this.extensions, module, bytes);
      if (code && file.endsWith('.json')) module.exports = parseJson(file, code);
      else if (code) {
        const compiled = compile(file, code, source ? { ...rules, format } : rules);
        const context = contextOf((specifier) => this.import(String(specifier), file));
        if (compiled.format === 'module')
          yield* this.#awaitable(module, this.#link(module, compiled, context, [...chain, file]));
        else {
          compiled.run.call(module.exports, context, module.exports, require, module, file, path);
          if (file === this.#main) this.#runtime.loop.drainTicks();
        }
      }
    } catch (error) {
      delete cache[file];
      throw error;
    }
    module.loaded = true;
    return module.exports;
  }

  /** Once `steps` has to wait, others who import the module wait with it. */
  *#awaitable(module: Module, steps: Steps<void>): Steps<void> {
    const first = steps.next();
    if (first.done) return;
    const evaluation = runAsync(steps, first);
    this.#evaluations.set(module, evaluation);
    try {
      yield evaluation;
    } finally {
      this.#evaluations.delete(module);
    }
  }

  #link(module: Module, compiled: EsModule, context: Context, chain: string[]): Steps<void> {
    const { filename: file, path } = module;
    const namespace = createNamespace();
    module.exports = namespace;
    const resolve = (specifier: string) =>
      this.#resolve(this.#runtime.host.files, specifier, file, 'import').replace(/^\/.*/, urlOfFile);
    const meta = {
      url: urlOfFile(file),
      filename: file,
      dirname: path,
      main: file === this.#main,
      resolve,
      ...this.meta,
    };
    return evaluateEsModule(compiled, namespace, {
      start: (link) => compiled.run({ ...context, meta, link }, namespace, module.require, module, file, path),
      provided: ({ specifier }) => this.provided.has(specifier) && this.#namespace(this.require(specifier, file), file),
      load: (dependency) => this.#importInto(namespace, dependency, file, chain),
      importsInPlace: this.importsInPlace?.test(file) ?? false,
    });
  }

  *#importInto(
    namespace: Namespace,
    { specifier, names, star }: Dependency,
    file: string,
    chain: string[],
  ): Steps<Namespace> {
    const exports = yield* this.#exportsOf(specifier, file, 'import', chain);
    const imported = this.#namespace(exports, file);
    if (star) exportAll(namespace, imported);
    const isChecked = !isLenient(this.#runtime.options.dialect, file);
    const missing = isChecked && names.find((name) => !(name in imported));
    // A module that is still loading may yet pass the name on from another.
    if (missing && !chain.some((waiting) => this.cache[waiting]?.exports === exports))
      throw missingExport(specifier, missing, file);
    return imported;
  }
}

const missingExport = (specifier: string, name: string, file: string) =>
  new SyntaxError(
    `The requested module '${specifier}' does not provide an export named '${name}', for ${shortPath(file)}`,
  );
