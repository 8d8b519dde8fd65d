import type { TraceMap } from '@jridgewell/trace-mapping';
import { type Program, parse } from 'acorn';
import { messageOf } from '../../../agent/failure.ts';
import { extensionOf, shortPath } from '../../../agent/paths.ts';
import type { Bytes } from '../../../agent/ports/files.ts';
import { sourceMaps, sourceUrl } from '../stack.ts';
import type { CompilerOptions } from './compiler-options.ts';
import { isTypeScript } from './resolve.ts';
import { type Context, type Dependency, rewriteModule, rewriteScript } from './rewrite.ts';
import { toJavaScript } from './strip-types.ts';

type Scope = [context: Context, exports: unknown, require: unknown, module: unknown, file: string, directory: string];
type Body = (namespaces: unknown[]) => Generator | AsyncGenerator;

export type Compiled = { map?: TraceMap | undefined } & (
  | { format: 'commonjs'; run(...scope: Scope): unknown }
  | { format: 'module'; run(...scope: Scope): Body; dependencies: Dependency[]; awaits: boolean }
);

export interface Rules {
  /** Unset when the syntax decides. */
  format: Compiled['format'] | undefined;
  /** Whether an ES module also sees `require` and `__dirname`, and JavaScript may hold JSX. */
  lenient: boolean;
  compilerOptions: CompilerOptions;
}

type ParseError = SyntaxError & { loc?: { line: number; column: number }; pos?: number };

const COMMON_JS_SCOPE = 'exports,require,module,__filename,__dirname';
const NEEDS_REWRITE = /\bimport\s*\(|\b(jest|vi)\s*\.(mock|unmock|enableAutomock|disableAutomock)\b/;
// biome-ignore lint/security/noGlobalEval: running the program is this module's job, and it runs only in the sandbox.
const globalEval = globalThis.eval;

export const evaluate = <Result>(code: string, file: string): Result => globalEval(code + sourceUrl(file));

const parseAs = (format: Compiled['format'], code: string): Program =>
  parse(code, { ecmaVersion: 'latest', sourceType: format });

function asScript(code: string, file: string): Compiled {
  const wrap = (body: string) => evaluate<never>(`(function(__ax,${COMMON_JS_SCOPE}){${body}\n})`, file);
  if (NEEDS_REWRITE.test(code))
    return { format: 'commonjs', run: wrap(rewriteScript(code, parseAs('commonjs', code))) };
  try {
    return { format: 'commonjs', run: wrap(code) };
  } catch (error) {
    // The engine does not say where an error is; the parser does.
    parseAs('commonjs', code);
    throw error;
  }
}

function asModule(source: string, file: string, lenient: boolean): Compiled {
  const { code, ...shape } = rewriteModule(source, parseAs('module', source));
  const run = evaluate<never>(`(function(__ax${lenient ? `,${COMMON_JS_SCOPE}` : ''}){${code}})`, file);
  return { format: 'module', run, ...shape };
}

function compileJavaScript(code: string, file: string, { format, lenient }: Rules): Compiled {
  if (format === 'module') return asModule(code, file, lenient);
  try {
    return asScript(code, file);
  } catch (scriptError) {
    if (format === 'commonjs') throw scriptError;
    try {
      return asModule(code, file, lenient);
    } catch (moduleError) {
      const reach = (error: unknown) => (error as ParseError).pos ?? 0;
      throw reach(scriptError) > reach(moduleError) ? scriptError : moduleError;
    }
  }
}

function compileSource(source: string, file: string, rules: Rules): Compiled {
  const transformed = () => {
    const { code, map } = toJavaScript(file, source, rules.compilerOptions);
    return { ...compileJavaScript(code, file, rules), map };
  };
  if (isTypeScript(file) || extensionOf(file) === 'jsx') return transformed();
  try {
    return compileJavaScript(source, file, rules);
  } catch (error) {
    if (rules.lenient && source[(error as ParseError).pos ?? -1] === '<') return transformed();
    throw error;
  }
}

function located(error: ParseError, file: string): Error {
  if (!error.loc) return error;
  const result = new SyntaxError(error.message.replace(/ \(\d+:\d+\)$/, ''));
  result.stack = `${result}\n    at ${file}:${error.loc.line}:${error.loc.column + 1}`;
  return result;
}

/** UTF-8, or UTF-16 with its mark, as PowerShell saves it. */
export function decodeSource(bytes: Bytes): string {
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)];
  return new TextDecoder(encoding).decode(bytes);
}

export function parseJson(file: string, bytes: Bytes): unknown {
  try {
    return JSON.parse(decodeSource(bytes));
  } catch (error) {
    throw new SyntaxError(`${shortPath(file)}: ${messageOf(error)}`);
  }
}

const cache = new WeakMap<Bytes, { key: string; compiled: Compiled }>();

/** The result holds no state of any run, so it is kept for as long as the file is unchanged. */
export function compile(file: string, bytes: Bytes, rules: Rules): Compiled {
  const key = file + JSON.stringify(rules);
  let entry = cache.get(bytes);
  if (entry?.key !== key) {
    try {
      entry = { key, compiled: compileSource(decodeSource(bytes).replace(/^#!/, '//'), file, rules) };
    } catch (error) {
      throw located(error as ParseError, file);
    }
    cache.set(bytes, entry);
  }
  if (entry.compiled.map) sourceMaps.set(file, entry.compiled.map);
  else sourceMaps.delete(file);
  return entry.compiled;
}
