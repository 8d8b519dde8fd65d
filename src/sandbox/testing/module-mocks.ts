import { nameOf } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import type { Substitute } from '../node/modules/loader.ts';
import { createNamespace, defineExport } from '../node/modules/namespace.ts';
import type { Style } from '../node/modules/resolve.ts';
import { type Steps, wait } from '../node/modules/steps.ts';
import { callerPlace } from '../node/stack.ts';
import type { FileRun } from './test-run.ts';

type Automock = (actual: unknown) => unknown;

/** The registry behind `jest.mock` and `vi.mock`. Specifiers are relative to the file that calls. */
export class ModuleMocks {
  readonly #run: FileRun;
  readonly #roots: string[];
  readonly #style: Style;
  /** Null marks a module as unmocked. */
  readonly #makers = new Map<string, Substitute | null>();
  readonly #making = new Set<string>();
  #made = new Map<string, unknown>();

  /** Jest, which `require`s, also uses a package's mock in a root's `__mocks__` without being asked. */
  constructor(run: FileRun, roots: string[], style: Style) {
    this.#run = run;
    this.#roots = roots;
    this.#style = style;
    run.runtime.loader.substitute = (id, specifier, importer) => {
      const isImplied =
        style === 'require' && !this.#makers.has(id) && /^[@\w]/.test(specifier) && !id.startsWith('node:');
      const make = isImplied ? this.#handWritten(id, specifier, importer) : this.#makers.get(id);
      // A mock that imports what it stands in for gets the real thing.
      return make && !this.#making.has(id) ? () => this.#once(id, make) : undefined;
    };
  }

  /** A mock that is what `factory` returns, as it is. */
  static made(factory: () => unknown): Substitute {
    return function* () {
      yield* [];
      return factory();
    };
  }

  /** A mock whose exports are the properties of what `factory` resolves with. */
  static awaited(factory: () => unknown): Substitute {
    return function* () {
      const exports: Record<string, unknown> = Object(yield* wait(factory()));
      const namespace = createNamespace();
      for (const name of Object.keys(exports)) defineExport(namespace, name, () => exports[name]);
      return namespace;
    };
  }

  #caller(): string {
    return callerPlace()?.file ?? this.#run.file;
  }

  #idOf(specifier: string, importer = this.#caller()): string {
    return this.#run.runtime.loader.identify(specifier, importer, this.#style);
  }

  *#once(id: string, make: Substitute): Steps<unknown> {
    this.#making.add(id);
    try {
      if (!this.#made.has(id)) this.#made.set(id, yield* make());
      return this.#made.get(id);
    } finally {
      this.#making.delete(id);
    }
  }

  #handWritten(id: string, specifier: string, importer: string): Substitute | undefined {
    const isOwn = id.startsWith('/') && !id.includes('/node_modules/');
    const places = isOwn
      ? [`${parentOf(id)}/__mocks__/${nameOf(id)}`]
      : this.#roots.map((root) => `${root}/__mocks__/${specifier.replace(/^node:/, '')}`);
    const { loader, host } = this.#run.runtime;
    const path = places.find(
      (place) => host.files.stat(parentOf(place)) && this.#idOf(place, importer).startsWith('/'),
    );
    return path ? () => loader.actual(path, importer, this.#style) : undefined;
  }

  /** The real module. It is loaded when the result is run. */
  actual(specifier: string): Substitute {
    const importer = this.#caller();
    return () => this.#run.runtime.loader.actual(specifier, importer, this.#style);
  }

  automatic(specifier: string, automock: Automock): Substitute {
    const actual = this.actual(specifier);
    return function* () {
      return automock(yield* actual());
    };
  }

  /** The one in `__mocks__`, or else one made from the real module. */
  usual(specifier: string, automock: Automock): Substitute {
    const id = this.#idOf(specifier);
    const fromShape: Automock = (actual) => {
      this.#run.discount(id);
      return automock(actual);
    };
    return this.#handWritten(id, specifier, this.#caller()) ?? this.automatic(specifier, fromShape);
  }

  set(specifier: string, make: Substitute | null): void {
    const id = this.#idOf(specifier);
    this.#makers.set(id, make);
    this.#made.delete(id);
  }

  /** The mock, whether or not it is in use. */
  mocked(specifier: string, automock: Automock): Steps<unknown> {
    const id = this.#idOf(specifier);
    return this.#once(id, this.#makers.get(id) ?? this.usual(specifier, automock));
  }

  /** Forgets the loaded modules. The result brings them back. */
  resetModules(): () => void {
    const { loader } = this.#run.runtime;
    const [cache, made] = [loader.cache, this.#made];
    loader.cache = Object.create(null);
    if (this.#style === 'require') this.#made = new Map();
    return () => {
      loader.cache = cache;
      this.#made = made;
    };
  }
}
