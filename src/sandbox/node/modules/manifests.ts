import { jsonrepair } from 'jsonrepair';
import { messageOf } from '../../../agent/failure.ts';
import { absolutePath, shortPath } from '../../../agent/paths.ts';
import type { Bytes } from '../../../agent/ports/files.ts';
import { parentOf } from '../../file-names.ts';
import type { SyncFiles } from '../../program.ts';
import { nodeError } from '../errors.ts';

export type Reader = Pick<SyncFiles, 'stat' | 'read'>;

export interface Manifest {
  name: string;
  type?: string;
  main?: string;
  module?: string;
  exports?: unknown;
  imports?: unknown;
  jest?: unknown;
}

export interface CompilerOptions {
  /** Absolute. */
  baseUrl?: string;
  paths?: Record<string, string[]>;
  /** The directory of the configuration that set `paths`. */
  pathsBase?: string;
  target?: string;
  jsx?: string;
  jsxFactory?: string;
  jsxFragmentFactory?: string;
  jsxImportSource?: string;
  useDefineForClassFields?: boolean;
  verbatimModuleSyntax?: boolean;
  experimentalDecorators?: boolean;
  emitDecoratorMetadata?: boolean;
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

interface TsConfig {
  extends?: string | string[];
  references?: { path: string }[];
  compilerOptions?: CompilerOptions;
}

function readOptions(files: Reader, candidates: string[], seen: string[]): CompilerOptions | undefined {
  const path = candidates.find((candidate) => !seen.includes(candidate) && isFile(files, candidate));
  if (!path) return undefined;
  const config = readJson<TsConfig>(files, path, jsonrepair) ?? {};
  const directory = parentOf(path);
  const own = { ...config.compilerOptions };
  if (own.baseUrl !== undefined) own.baseUrl = absolutePath(own.baseUrl, directory);
  if (own.paths) own.pathsBase = directory;
  // A configuration that only lists projects, as Vite's templates have, stands for the first of them.
  const bases = config.extends ?? (config.compilerOptions ? [] : (config.references?.[0]?.path ?? []));
  const inherited = [bases].flat().map((base) => {
    const places = /^[./]/.test(base)
      ? [absolutePath(base, directory)]
      : [...ancestry(directory)].map((above) => `${above}/node_modules/${base}`);
    const spellings = places.flatMap((place) => [place, `${place}.json`, `${place}/tsconfig.json`]);
    return readOptions(files, spellings, [...seen, path]);
  });
  return Object.assign({}, ...inherited, own);
}

/** The options of the nearest `tsconfig.json` or `jsconfig.json`, with what it extends. */
export function compilerOptionsIn(files: Reader, directory: string): CompilerOptions {
  const candidates = [...ancestry(directory)].flatMap((above) => [`${above}/tsconfig.json`, `${above}/jsconfig.json`]);
  return readOptions(files, candidates, []) ?? {};
}
