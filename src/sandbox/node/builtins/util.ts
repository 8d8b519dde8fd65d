import type { Runtime } from '../runtime.ts';

/** The library looks for this under a private symbol; Node's is shared. */
export const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/** Apart from `util`, because Jest's matchers need only this, and `inspect` takes longer to load than a small test to run. */
export const createTypes = ({ library }: Runtime) => ({
  ...library('util/support/types.js'),
  isNativeError: (value: unknown) => value instanceof Error,
  isProxy: () => false,
  isModuleNamespaceObject: (value: unknown) => Object(value)[Symbol.toStringTag] === 'Module',
});

export function createUtil(runtime: Runtime) {
  const { library } = runtime;
  const base = library('util/util.js');
  const { inspect, format, formatWithOptions } = library('node-inspect-extracted');
  const promisify = (original: () => void) => Reflect.get(Object(original), PROMISIFIED) ?? base.promisify(original);
  return {
    ...base,
    inspect,
    format,
    formatWithOptions,
    TextDecoder,
    TextEncoder,
    promisify: Object.assign(promisify, { custom: PROMISIFIED }),
    types: runtime.builtins.require('util/types'),
    parseArgs: (config: object) =>
      library('@pkgjs/parseargs').parseArgs({ args: runtime.process.argv.slice(2), ...config }),
    debug: base.debuglog,
    toUSVString: (text: unknown) => String(text).toWellFormed(),
    styleText: (_style: unknown, text: string) => text,
    stripVTControlCharacters: stripColours,
    isDeepStrictEqual(actual: unknown, expected: unknown): boolean {
      const assert: typeof import('node:assert') = library('assert/build/assert.js');
      try {
        assert.deepStrictEqual(actual, expected, 'differs');
        return true;
      } catch {
        return false;
      }
    },
  };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character.
export const stripColours = (text: string): string => text.replace(/\u001b\[[\d;]*[A-Za-z]/g, '');
