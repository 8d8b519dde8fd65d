import { messageOf } from '../../agent/failure.ts';
import { shortPath } from '../../agent/paths.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { parentOf } from '../file-names.ts';
import { nodeError } from '../node/errors.ts';
import type { Reader } from './reader.ts';

export interface Manifest {
  name: string;
  type?: string;
  main?: string;
  module?: string;
  exports?: unknown;
  imports?: unknown;
  jest?: unknown;
  version?: string;
  scripts?: Record<string, string>;
  bin?: string | Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  workspaces?: string[] | { packages?: string[] };
}

/** A directory and those above it, short of the root, which holds no files. */
export function* ancestry(directory: string): Generator<string> {
  for (let current = directory; current !== '/'; current = parentOf(current)) yield current;
}

export const isFile = (files: Reader, path: string): boolean => files.stat(path)?.kind === 'file';

const parsed = new WeakMap<Bytes, unknown>();

export function readJson<Shape>(files: Reader, path: string, clean = (text: string) => text): Shape | undefined {
  if (!isFile(files, path)) return undefined;
  const bytes = files.read(path);
  try {
    if (!parsed.has(bytes)) parsed.set(bytes, JSON.parse(clean(new TextDecoder().decode(bytes) || '{}')));
  } catch (error) {
    throw nodeError('ERR_INVALID_PACKAGE_CONFIG', `${shortPath(path)} is not valid JSON: ${messageOf(error)}`);
  }
  return parsed.get(bytes) as Shape;
}

/** The package that a file belongs to. */
export function packageOf(files: Reader, file: string): { directory: string; manifest: Manifest } | undefined {
  for (const directory of ancestry(parentOf(file))) {
    if (directory.endsWith('/node_modules')) break;
    const manifest = readJson<Manifest>(files, `${directory}/package.json`);
    if (manifest) return { directory, manifest };
  }
  return undefined;
}
