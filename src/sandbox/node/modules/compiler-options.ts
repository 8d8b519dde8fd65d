import { jsonrepair } from 'jsonrepair';
import { absolutePath } from '../../../agent/paths.ts';
import { parentOf } from '../../file-names.ts';
import type { PackageLinks } from '../../packages/links.ts';
import { ancestry, isFile, readJson } from '../../packages/manifests.ts';
import type { Reader } from '../../packages/reader.ts';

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

interface TsConfig {
  extends?: string | string[];
  references?: { path: string }[];
  compilerOptions?: CompilerOptions;
}

function readOptions(
  files: Reader,
  candidates: string[],
  seen: string[],
  links: PackageLinks,
): CompilerOptions | undefined {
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
      : [...ancestry(directory)].map((above) => links.realPath(files, `${above}/node_modules/${base}`));
    const spellings = places.flatMap((place) => [place, `${place}.json`, `${place}/tsconfig.json`]);
    return readOptions(files, spellings, [...seen, path], links);
  });
  return Object.assign({}, ...inherited, own);
}

/** The options of the nearest `tsconfig.json` or `jsconfig.json`, with what it extends. */
export function compilerOptionsIn(files: Reader, directory: string, links: PackageLinks): CompilerOptions {
  const candidates = [...ancestry(directory)].flatMap((above) => [`${above}/tsconfig.json`, `${above}/jsconfig.json`]);
  return readOptions(files, candidates, [], links) ?? {};
}
