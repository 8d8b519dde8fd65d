import type TypeScript from 'typescript-6';
import { absolutePath, nameOf } from '../../agent/paths.ts';
import type { Bytes, Entry } from '../../agent/ports/files.ts';
import { codeOf } from '../file-error.ts';
import { parentOf } from '../file-names.ts';
import { PackageLinks } from '../packages/links.ts';
import { NotLoaded, type Reader } from '../packages/reader.ts';
import type { Process } from '../program.ts';
import { decodeSource } from './modules/compile.ts';

type Compiler = typeof TypeScript;

export const LIBRARY_DIRECTORY = '/typescript/';

let libraries: Map<string, Bytes> | undefined;
/** Parsing the standard library and `node_modules` is most of a first check. */
const parsed = new WeakMap<Bytes, { key: string; source: TypeScript.SourceFile }>();

/**
 * The files, as the compiler sees them. What has not been brought in counts as missing and is noted, so one pass
 * finds a whole layer of imports, and the next goes on from there.
 */
export class CompilerFiles {
  readonly #ts: Compiler;
  readonly #host: Process;
  readonly #loaded = new Set<string>();
  readonly #lacking = new Set<string>();
  readonly #links = new PackageLinks();
  readonly #reader: Reader = {
    stat: (path) => this.#loadedAt(parentOf(path)).stat(path),
    list: (path) => this.#loadedAt(path).list(path),
    read: (path) => this.#loadedAt(path).read(path),
  };

  static async open(ts: Compiler, host: Process): Promise<CompilerFiles> {
    if (!libraries) {
      const texts: Record<string, string> = JSON.parse(
        decodeSource(await host.asset('runtimes/typescript-libraries.json')),
      );
      libraries = new Map(Object.entries(texts).map(([name, text]) => [name, new TextEncoder().encode(text)]));
    }
    return new CompilerFiles(ts, host);
  }

  private constructor(ts: Compiler, host: Process) {
    this.#ts = ts;
    this.#host = host;
  }

  get isLacking(): boolean {
    return this.#lacking.size > 0;
  }

  async untilComplete<Result>(pass: () => Result): Promise<Result> {
    for (;;) {
      const result = pass();
      if (!this.isLacking) return result;
      await this.#host.files.load([...this.#lacking]);
      for (const path of this.#lacking) this.#loaded.add(path);
      this.#lacking.clear();
    }
  }

  #has(path: string): boolean {
    if (!this.#loaded.has(path)) this.#lacking.add(path);
    return this.#loaded.has(path);
  }

  #loadedAt(path: string): Reader {
    if (!this.#has(path)) throw new NotLoaded(path);
    return this.#host.files;
  }

  #linked<Result>(follow: (links: PackageLinks) => Result): Result | undefined {
    try {
      return follow(this.#links);
    } catch (error) {
      if (error instanceof NotLoaded || codeOf(error) !== undefined) return undefined;
      throw error;
    }
  }

  readonly #realPath = (named: string): string => {
    const path = absolutePath(named, this.#host.cwd);
    return this.#linked((links) => links.realPath(this.#reader, path)) ?? path;
  };

  /** The links in a `node_modules`, or in one of its scopes. */
  #linksIn(directory: string): string[] {
    const [, owner, scope = ''] = /^(.*)\/node_modules\/(@[^/]+\/)?$/.exec(`${directory}/`) ?? [];
    const names = owner ? this.#linked((links) => [...links.linksOf(this.#reader, owner).keys()]) : [];
    return (names ?? []).flatMap((name) => (name.startsWith(scope) ? name.slice(scope.length) : []));
  }

  #kindOf(named: string): Entry['kind'] | undefined {
    const path = this.#realPath(named);
    if (this.#linksIn(path).length > 0) return 'directory';
    if (path.startsWith(LIBRARY_DIRECTORY)) return libraries?.has(nameOf(path)) ? 'file' : undefined;
    // Asking for the path itself as well saves a pass for each level.
    const isKnown = [parentOf(path), path].map((each) => this.#has(each))[0];
    return isKnown ? this.#host.files.stat(path)?.kind : undefined;
  }

  #bytes(named: string): Bytes | undefined {
    const path = this.#realPath(named);
    if (path.startsWith(LIBRARY_DIRECTORY)) return libraries?.get(nameOf(path));
    try {
      return this.#has(path) ? this.#host.files.read(path) : undefined;
    } catch (error) {
      if (codeOf(error) === undefined) throw error;
      return undefined;
    }
  }

  readonly fileExists = (path: string): boolean => this.#kindOf(path) === 'file';

  readonly readFile = (path: string): string | undefined => {
    const bytes = this.#bytes(path);
    return bytes && decodeSource(bytes);
  };

  readonly #entries = (directory: string) => {
    const path = this.#realPath(directory);
    const isThere = this.#kindOf(path) === 'directory' && this.#has(path) && this.#host.files.stat(path);
    const entries = isThere ? this.#host.files.list(path) : [];
    const named = (wanted: Entry['kind']) => entries.filter(({ kind }) => kind === wanted).map(({ name }) => name);
    return { files: named('file'), directories: [...new Set([...named('directory'), ...this.#linksIn(path)])] };
  };

  configHost(cwd: string) {
    // The compiler's own matching of `include` and `exclude`, which its declarations leave out.
    const matchFiles: (...args: unknown[]) => string[] = Reflect.get(this.#ts, 'matchFiles');
    return {
      useCaseSensitiveFileNames: true,
      getCurrentDirectory: () => cwd,
      fileExists: this.fileExists,
      readFile: this.readFile,
      realpath: this.#realPath,
      readDirectory: (root: string, extensions: unknown, excludes: unknown, includes: unknown, depth?: number) =>
        matchFiles(root, extensions, excludes, includes, true, cwd, depth, this.#entries, String),
    };
  }

  compilerHost(cwd: string, settings: TypeScript.CompilerOptions): TypeScript.CompilerHost {
    // A parsed file is bound under the settings of its first check.
    const settingsKey = JSON.stringify(settings);
    return {
      ...this.configHost(cwd),
      useCaseSensitiveFileNames: () => true,
      directoryExists: (path) => this.#kindOf(path) === 'directory',
      getDirectories: (path) => this.#entries(path).directories,
      getCanonicalFileName: String,
      getNewLine: () => '\n',
      getDefaultLibLocation: () => LIBRARY_DIRECTORY,
      getDefaultLibFileName: (options) => LIBRARY_DIRECTORY + this.#ts.getDefaultLibFileName(options),
      writeFile() {},
      getSourceFile: (path, options) => {
        const bytes = this.#bytes(path);
        if (!bytes) return undefined;
        const key = `${path}${JSON.stringify(options, ['languageVersion', 'impliedNodeFormat'])}${settingsKey}`;
        const known = parsed.get(bytes);
        const source =
          known?.key === key ? known.source : this.#ts.createSourceFile(path, decodeSource(bytes), options);
        parsed.set(bytes, { key, source });
        return source;
      },
    };
  }
}
