import type { Bytes } from '../../../agent/ports/files.ts';
import { parentOf } from '../../file-names.ts';
import type { Process } from '../../program.ts';
import { loadTypeScript } from '../typescript.ts';
import { decodeSource } from './compile.ts';
import { isFile, type Reader } from './manifests.ts';
import type { Style } from './resolve.ts';
import { needsCompiler } from './strip-types.ts';

export interface Mention {
  specifier: string;
  style: Style;
}

const MENTION = /\b(require\w*|from|import\w*|mock|doMock)\s*\(?\s*(['"`])([^'"`\n]+)\2/g;

/** What a source seems to import. A wrong guess costs only a look-up. */
export const mentionsIn = (source: string): Mention[] =>
  [...source.matchAll(MENTION)].map(([, word = '', , specifier = '']) => ({
    specifier,
    style: word.startsWith('require') ? 'require' : 'import',
  }));

const scans = new WeakMap<Bytes, { mentions: Mention[]; needsCompiler: boolean }>();

class NotLoaded {
  readonly path: string;
  constructor(path: string) {
    this.path = path;
  }
}

/**
 * Brings in what a program will import before it starts. Each file that it met only while running would start the
 * whole command again, which for a package of a thousand files is a thousand starts.
 */
export class Prefetcher {
  readonly #host: Process;
  readonly #loaded = new Set<string>();
  readonly #visited = new Set<string>();
  readonly #probe: Reader;

  constructor(host: Process) {
    this.#host = host;
    const need = (path: string) => {
      if (!this.#loaded.has(path)) throw new NotLoaded(path);
      return host.files;
    };
    this.#probe = { stat: (path) => need(parentOf(path)).stat(path), read: (path) => need(path).read(path) };
  }

  /** Runs `work` again after loading each path that it touches. A failure is left for the real run to report. */
  async attempt<Result>(work: (files: Reader) => Result): Promise<Result | undefined> {
    for (;;) {
      try {
        return work(this.#probe);
      } catch (error) {
        if (!(error instanceof NotLoaded)) return undefined;
        await this.#host.files.load([error.path]);
        this.#loaded.add(error.path);
      }
    }
  }

  /** The mentions in a file, the first time that it is asked for. */
  async scan(file: string): Promise<Mention[]> {
    if (this.#visited.has(file) || /\.(json|node)$/.test(file)) return [];
    this.#visited.add(file);
    const bytes = await this.attempt((files) => (isFile(files, file) ? files.read(file) : undefined));
    if (!bytes) return [];
    let scan = scans.get(bytes);
    if (!scan) {
      const source = decodeSource(bytes);
      scan = { mentions: mentionsIn(source), needsCompiler: needsCompiler(file, source) };
      scans.set(bytes, scan);
    }
    if (scan.needsCompiler) await loadTypeScript(this.#host);
    return scan.mentions;
  }
}
