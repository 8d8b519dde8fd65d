// What pnpm links where, from the copy of its lock file that it keeps in `node_modules/.pnpm` (format 9).
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '../../agent/ports/files.ts';

/** For each name, a version, an alias such as `other@1.0.0`, or `link:` and a path. */
type References = Map<string, string>;

export interface Lock {
  /** By the project's directory, from the root. */
  importers: Map<string, References>;
  /** By `name@version(peers)`. */
  snapshots: Map<string, References>;
}

const LINE = /^( *)(?:'(.*?)'|(\S.*?)):(?: +'?(.*?)'?)?\r?$/;
const locks = new WeakMap<Bytes, Lock>();

/** pnpm writes one key a line at fixed depths, and a YAML parser would take seconds over a large one. */
export function parseLock(bytes: Bytes): Lock {
  const known = locks.get(bytes);
  if (known) return known;
  const lock: Lock = { importers: new Map(), snapshots: new Map() };
  const keys: string[] = [];
  for (const line of new TextDecoder().decode(bytes).split('\n')) {
    const [, indent, quoted, bare = '', value] = LINE.exec(line) ?? [];
    if (indent === undefined) continue;
    keys.splice(indent.length / 2, keys.length, quoted ?? bare);
    const [section, owner, group = '', name, field] = keys;
    if ((section !== 'importers' && section !== 'snapshots') || owner === undefined) continue;
    if (keys.length === 2) lock[section].set(owner, new Map());
    if (name && value && /^(d|devD|optionalD)ependencies$/.test(group) && (field ?? 'version') === 'version')
      lock[section].get(owner)?.set(name, value);
  }
  locks.set(bytes, lock);
  return lock;
}

/** The snapshot that a reference means, and its package's own name. */
export function snapshotOf(name: string, reference: string): { id: string; name: string } {
  const alias = /^(@[^/]+\/)?[^@(:/]+(?=@)/.exec(reference)?.[0];
  return alias ? { id: reference, name: alias } : { id: `${name}@${reference}`, name };
}

/** A snapshot's directory among those in `.pnpm`. A long name is cut, at a length that varies, and ends in a hash. */
export function directoryOf(id: string, directories: Set<string>): string | undefined {
  const whole = id
    .replace(/[\\/:*?"<>|#]/g, '+')
    .replace(/\)$/, '')
    .replace(/\)\(|[()]/g, '_');
  if (directories.has(whole)) return whole;
  const hash = bytesToHex(sha256(new TextEncoder().encode(whole))).slice(0, 32);
  const alike = [...directories].filter((name) => whole.startsWith(/^(.+)_[a-z\d]{26,32}$/.exec(name)?.[1] ?? '/'));
  return alike.find((name) => name.endsWith(hash)) ?? alike[0];
}
