import { parentOf } from '../../file-names.ts';
import { ancestry } from '../../packages/manifests.ts';
import { RUN_ELSEWHERE, unavailable } from '../errors.ts';
import type { Runtime } from '../runtime.ts';

/** With the unofficial parts that tools such as Babel and ESLint lean on. */
export function createModule({ loader, builtins }: Runtime, builtinModules: string[]) {
  const refuse = () => {
    throw unavailable('A module loader hook', RUN_ELSEWHERE);
  };
  class Module {
    static readonly Module = Module;
    static readonly builtinModules = builtinModules;
    static readonly _extensions = loader.extensions;
    static readonly globalPaths = [];
    static readonly register = refuse;
    static readonly registerHooks = refuse;
    static readonly isBuiltin = (specifier: string) => builtins.idOf(specifier) !== undefined;
    static readonly createRequire = (from: string | URL) =>
      loader.createRequire(decodeURIComponent(new URL(from, 'file:///').pathname.replace(/\/$/, '/index.js')));
    static readonly _nodeModulePaths = (directory: string) =>
      [...ancestry(directory)].map((above) => `${above}/node_modules`);
    static readonly _resolveFilename = (specifier: string, { filename }: { filename: string }) =>
      loader.createRequire(filename).resolve(specifier);
    static readonly _findPath = (specifier: string, paths: string[]) =>
      paths
        .map((path) => loader.identify(specifier, `${parentOf(path)}/index.js`, 'require'))
        .find((id) => id.startsWith('/')) ?? false;
    static readonly findSourceMap = () => undefined;
    static readonly enableCompileCache = () => ({ status: 0 });
    static readonly syncBuiltinESMExports = () => {};
    static get _cache() {
      return loader.cache;
    }
    static set _cache(cache) {
      loader.cache = cache;
    }
    exports = {};
  }
  return Module;
}
