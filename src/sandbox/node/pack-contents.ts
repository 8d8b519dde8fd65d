/**
 * Libraries that the build bundles into `dist/runtimes/<pack>.js`. Each pack takes Node's built-in modules from the
 * program that opens it, and is evaluated anew for each program, so that no patch or spy outlives its run.
 */
export const PACK_CONTENTS = {
  node: [
    '@noble/hashes/hmac.js',
    '@noble/hashes/legacy.js',
    '@noble/hashes/pbkdf2.js',
    '@noble/hashes/scrypt.js',
    '@noble/hashes/sha2.js',
    '@pkgjs/parseargs',
    '@sinonjs/fake-timers',
    'assert/build/assert.js',
    'buffer/index.js',
    'events/events.js',
    'fflate',
    'node-inspect-extracted',
    'path-browserify',
    'readable-stream',
    'string_decoder/lib/string_decoder.js',
    'unenv/node/punycode',
    'unenv/node/querystring',
    'unenv/node/url',
    'util/support/types.js',
    'util/util.js',
  ],
  jest: ['expect', 'jest-mock', 'pretty-format'],
  vitest: ['@vitest/expect', '@vitest/mocker', '@vitest/pretty-format', '@vitest/spy', '@vitest/utils/diff'],
  pyodide: ['pyodide/pyodide.mjs', 'pyodide/pyodide.asm.mjs', 'pyodide/pyodide-lock.json'],
  typescript: ['typescript-6'],
} as const;
