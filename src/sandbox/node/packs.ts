/// <reference types="node" />
import type { Process } from '../program.ts';
import type { PACK_CONTENTS } from './pack-contents.ts';

/** The libraries that stand in for Node's own modules are typed as those. */
interface Libraries {
  '@noble/hashes/hmac.js': typeof import('@noble/hashes/hmac.js');
  '@noble/hashes/legacy.js': typeof import('@noble/hashes/legacy.js');
  '@noble/hashes/pbkdf2.js': typeof import('@noble/hashes/pbkdf2.js');
  '@noble/hashes/scrypt.js': typeof import('@noble/hashes/scrypt.js');
  '@noble/hashes/sha2.js': typeof import('@noble/hashes/sha2.js');
  '@pkgjs/parseargs': Pick<typeof import('node:util'), 'parseArgs'>;
  '@sinonjs/fake-timers': typeof import('@sinonjs/fake-timers');
  'assert/build/assert.js': typeof import('node:assert');
  'buffer/index.js': typeof import('node:buffer');
  'events/events.js': typeof import('node:events');
  fflate: typeof import('fflate');
  'node-inspect-extracted': Pick<typeof import('node:util'), 'inspect' | 'format' | 'formatWithOptions'>;
  'path-browserify': typeof import('node:path');
  'readable-stream': typeof import('node:stream');
  'string_decoder/lib/string_decoder.js': typeof import('node:string_decoder');
  'unenv/node/punycode': { default: object };
  'unenv/node/querystring': { default: object };
  'unenv/node/url': { default: typeof import('node:url') };
  'util/support/types.js': typeof import('node:util/types');
  'util/util.js': typeof import('node:util');
  expect: typeof import('expect');
  'jest-mock': typeof import('jest-mock');
  'pretty-format': typeof import('pretty-format');
  '@vitest/expect': typeof import('@vitest/expect');
  '@vitest/pretty-format': typeof import('@vitest/pretty-format');
  '@vitest/mocker': typeof import('@vitest/mocker');
  '@vitest/spy': typeof import('@vitest/spy');
  '@vitest/utils/diff': typeof import('@vitest/utils/diff');
  'pyodide/pyodide.mjs': typeof import('pyodide');
  'pyodide/pyodide.asm.mjs': { default: never };
  'pyodide/pyodide-lock.json': import('pyodide').Lockfile;
  'typescript-6': typeof import('typescript-6');
}

type PackName = keyof typeof PACK_CONTENTS;
type LibraryOf<Name extends PackName> = (typeof PACK_CONTENTS)[Name][number];

/** Evaluates one of the pack's libraries on first use. */
export type Pack<Name extends PackName> = <Library extends LibraryOf<Name>>(library: Library) => Libraries[Library];
type OpenPack<Name extends PackName> = (require: (builtin: string) => unknown) => Pack<Name>;

type Evaluate = (
  module: { exports: Record<string, () => never> },
  require: unknown,
  global: object,
  directory: string,
) => void;

const compiled = new Map<PackName, Evaluate>();

/** Libraries pin their state to the global object for good. Through this view it goes when they do. */
const privateGlobal = (): object =>
  new Proxy({}, { get: (own, key) => Reflect.get(key in own ? own : globalThis, key) });

export async function loadPack<Name extends PackName>(
  host: Pick<Process, 'asset'>,
  name: Name,
): Promise<OpenPack<Name>> {
  const evaluate =
    compiled.get(name) ??
    (new Function(
      'module',
      'require',
      'globalThis',
      '__dirname',
      new TextDecoder().decode(await host.asset(`runtimes/${name}.js`)),
    ) as Evaluate);
  compiled.set(name, evaluate);
  return (require) => {
    const module: Parameters<Evaluate>[0] = { exports: {} };
    evaluate(module, require, privateGlobal(), '/');
    return (library) => (module.exports[library] as () => never)();
  };
}
