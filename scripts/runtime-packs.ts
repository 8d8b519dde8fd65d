import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Plugin, Rolldown } from 'vite';
import { cached } from './build-cache.ts';
import { packagesIn, shippedPackages } from './licences/shipped.ts';
import { sideBuild } from './side-build.ts';

const ENTRY = fileURLToPath(new URL('pack-entry.cjs', import.meta.url));
/** A built-in module goes through a wrapper, or the bundler would require it at the top, used or not. */
const BUILTIN = '\0builtin:';

function packPlugin(libraries: readonly string[]): Plugin {
  return {
    name: 'runtime-pack',
    enforce: 'pre',
    resolveId(id, importer) {
      if (id === ENTRY) return id;
      // Pyodide imports it only under Node.
      if (id === 'ws') return { id, external: true };
      if (importer?.startsWith(BUILTIN)) return { id, external: true };
      // With a slash, a library asks for another's stand-in. There must be one `process` and one `util`: ours.
      const name = id === 'graceful-fs' ? 'fs' : id.replace(/\/$/, '');
      return isBuiltin(name) ? `${BUILTIN}${name}.cjs` : undefined;
    },
    transform(code, id) {
      // Node 22 does not warn of `url.parse`.
      if (id.endsWith('/unenv/dist/runtime/node/url.mjs')) return code.replace('if (!urlParseWarned)', 'if (false)');
      if (!id.endsWith('/assert/build/internal/util/comparisons.js')) return undefined;
      // A browser's URL has no properties of its own, so any two would be equal.
      const check = 'val1Tag !== val2Tag';
      if (!code.includes(check)) throw new Error('The assert package has changed: see whether it compares URLs now.');
      return code.replace(check, `${check} || (/ URL(SearchParams)?]/.test(val1Tag) && String(val1) !== String(val2))`);
    },
    load(id) {
      if (id === ENTRY) return `module.exports = {${libraries.map((name) => `'${name}': () => require('${name}')`)}};`;
      return id.startsWith(BUILTIN)
        ? `module.exports = require('${id.slice(BUILTIN.length, -'.cjs'.length)}');`
        : undefined;
    },
  };
}

/** A pack is cached, so a warning would be seen by one build alone. */
function refuseWarning({ code, id, message }: Rolldown.RollupLog): void {
  // Emscripten's output evaluates Python's own JavaScript, and looks for `module`. Packs keep every name, so both work.
  const isExpected = id?.endsWith('pyodide.asm.mjs') && (code === 'EVAL' || code === 'COMMONJS_VARIABLE_IN_ESM');
  if (!isExpected) throw new Error(message);
}

async function bundle(libraries: readonly string[]): Promise<string> {
  const output = await sideBuild({
    plugins: [packPlugin(libraries)],
    build: {
      // Names show in messages, and libraries compare them.
      minify: false,
      rolldownOptions: {
        input: ENTRY,
        transform: { define: { 'import.meta': '{}' } },
        onwarn: refuseWarning,
        preserveEntrySignatures: 'strict',
        output: {
          format: 'cjs',
          codeSplitting: false,
          strict: false,
          exports: 'default',
          minify: { compress: false, mangle: false },
        },
      },
    },
  });
  return JSON.stringify({ code: output[0].code, packages: packagesIn(output) });
}

/** CommonJS whose exports are one function for each library. See src/sandbox/node/packs.ts for the other half. */
export async function buildPack(libraries: readonly string[]): Promise<string> {
  const hash = createHash('sha256').update(libraries.join());
  for (const input of ['../package-lock.json', './runtime-packs.ts', './side-build.ts'])
    hash.update(readFileSync(new URL(input, import.meta.url)));
  const kept = await cached(`pack-${hash.digest('hex')}.json`, () => bundle(libraries));
  const { code, packages } = JSON.parse(new TextDecoder().decode(kept));
  for (const directory of packages) shippedPackages.add(directory);
  return code;
}

/** TypeScript's `lib.*.d.ts` by name, less their comments, which are most of their size. */
export function typeScriptLibraries(): string {
  const directory = new URL('../node_modules/typescript-6/lib/', import.meta.url);
  const names = readdirSync(directory).filter((name) => /^lib\..*d\.ts$/.test(name));
  const text = (name: string) => readFileSync(new URL(name, directory), 'utf8').replace(/^\s*\/\*\*[\s\S]*?\*\//gm, '');
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, text(name)])));
}
