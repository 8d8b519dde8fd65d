import type { Bytes } from '../../../agent/ports/files.ts';
import { parentOf } from '../../file-names.ts';
import { isFile } from '../../packages/manifests.ts';
import { NotLoaded, type Reader, untilLoaded } from '../../packages/reader.ts';
import type { Process } from '../../program.ts';
import { loadTypeScript } from '../typescript.ts';
import { decodeSource } from './compile.ts';
import { Resolutions, type Style } from './resolve.ts';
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

const prefetchers = new WeakMap<Process, Prefetcher>();
/** What the latest command asked for by a computed name, by importer. No scan finds these, so it had to start again. */
let late = { command: '', requests: new Map<string, Mention[]>() };

export function noteLate(specifier: string, importer: string): void {
  late.requests.set(importer, [...(late.requests.get(importer) ?? []), { specifier, style: 'require' }]);
}

export const lateRequests = (): [importer: string, Mention[]][] => [...late.requests];

const scans = new WeakMap<Bytes, { mentions: Mention[]; needsCompiler: boolean }>();

/**
 * Brings in what a program will import before it starts. Each file that it met only while running would start the
 * whole command again, which for a package of a thousand files is a thousand starts.
 */
export class Prefetcher {
  readonly resolutions = new Resolutions();
  readonly #host: Process;
  readonly #loaded = new Set<string>();
  readonly #visited = new Set<string>();
  readonly #probe: Reader;

  /** The test files of one run share a prefetcher, so that what they have in common is followed once. */
  static for(host: Process): Prefetcher {
    const prefetcher = prefetchers.get(host) ?? new Prefetcher(host);
    prefetchers.set(host, prefetcher);
    return prefetcher;
  }

  private constructor(host: Process) {
    if (late.command !== String(host.argv)) late = { command: String(host.argv), requests: new Map() };
    this.#host = host;
    const need = (path: string) => {
      if (!this.#loaded.has(path)) throw new NotLoaded(path);
      return host.files;
    };
    this.#probe = {
      stat: (path) => need(parentOf(path)).stat(path),
      list: (path) => need(path).list(path),
      read: (path) => need(path).read(path),
    };
  }

  /** Runs `work` again after loading each path that it touches. A failure is left for the real run to report. */
  async attempt<Result>(work: (files: Reader) => Result): Promise<Result | undefined> {
    const load = async (path: string) => {
      await this.#host.files.load([path]);
      this.#loaded.add(path);
    };
    return untilLoaded(() => work(this.#probe), load).catch(() => undefined);
  }

  /** The mentions in a file, the first time that it is asked for. */
  async scan(file: string): Promise<Mention[]> {
    if (this.#visited.has(file) || file.endsWith('.node')) return [];
    this.#visited.add(file);
    const bytes = await this.attempt((files) => (isFile(files, file) ? files.read(file) : undefined));
    if (!bytes || file.endsWith('.json')) return [];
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
