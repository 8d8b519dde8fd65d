import type { Bytes, Entry } from '../../agent/ports/files.ts';
import { nameOf, packagesRootOf, parentOf } from '../file-names.ts';
import type { Finding } from '../protocol.ts';
import { kindIn } from './listing.ts';

export const UNKNOWN = Symbol('not brought in yet');

/** What a program's worker knows of the files. The `Feeder` is its other half. */
export class Mirror {
  /** What this run has used of `#current`. */
  readonly touched = new Set<string>();
  readonly #current = new Map<string, Finding>();
  readonly #packages = new Map<string, Finding>();
  readonly #contents = new Map<string, { stamp: string; bytes: Bytes }>();

  begin(keepPackages: boolean): void {
    this.touched.clear();
    this.#current.clear();
    if (!keepPackages) this.#packages.clear();
  }

  learn(findings: Finding[]): void {
    for (const finding of findings) {
      const { path } = finding;
      const passing = finding.kind === 'file' && (finding.once || finding.refusal);
      (packagesRootOf(path) && !passing ? this.#packages : this.#current).set(path, finding);
      if (finding.kind === 'directory' || passing) continue;
      const kept = this.#contents.get(path);
      if (kept?.stamp === finding.stamp && finding.stamp !== '') finding.bytes = kept.bytes;
      else if (finding.bytes) this.#contents.set(path, { stamp: finding.stamp, bytes: finding.bytes });
    }
  }

  find(path: string): Finding | undefined {
    const current = this.#current.get(path);
    if (current) this.touched.add(path);
    return current ?? this.#packages.get(path);
  }

  kindOf(path: string): Entry['kind'] | undefined | typeof UNKNOWN {
    if (path === '/') return 'directory';
    const parent = parentOf(path);
    const above = this.kindOf(parent);
    if (above !== 'directory') return above === UNKNOWN ? UNKNOWN : undefined;
    const listing = this.find(parent);
    return listing?.kind === 'directory' ? kindIn(listing.entries, nameOf(path)) : UNKNOWN;
  }

  /** Whether a `load` of the path has nothing to add. */
  holds(path: string): boolean {
    const kind = this.kindOf(path);
    if (kind === undefined) return true;
    const finding = this.find(path);
    if (!finding || kind === UNKNOWN) return false;
    return finding.kind === 'directory' || Boolean(finding.bytes || finding.refusal || finding.once);
  }
}
