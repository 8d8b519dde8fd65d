import { extensionOf } from '../../../agent/paths.ts';
import type { Bytes } from '../../../agent/ports/files.ts';
import type { Reader } from '../../packages/reader.ts';
import { decodeSource } from './compile.ts';

interface Compiling {
  filename: string;
  _compile(code: string, file: string): void;
}

/** `require.extensions`, through which `@babel/register` and its like change what is loaded. */
export type Extensions = Record<string, (module: Compiling, file: string) => void>;

const own = new WeakSet<object>();

export function createExtensions(files: Reader): Extensions {
  const load: Extensions[string] = (module, file) => module._compile(decodeSource(files.read(file)), file);
  own.add(load);
  return { '.js': load, '.json': load };
}

/** The source to run for a module, or nothing when a hook has filled in its exports by itself. */
export function throughHook(extensions: Extensions, module: { filename: string }, bytes: Bytes): Bytes | undefined {
  const { filename } = module;
  const hook = extensions[`.${extensionOf(filename)}`];
  if (!hook || own.has(hook)) return bytes;
  let result: Bytes | undefined;
  const _compile = (code: string) => {
    // Compiled code is kept by its bytes.
    result = code === decodeSource(bytes) ? bytes : new TextEncoder().encode(code);
  };
  hook(Object.assign(module, { _compile }), filename);
  return result;
}
