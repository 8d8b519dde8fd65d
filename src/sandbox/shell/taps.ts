// What the build splices into just-bash (scripts/just-bash-patches.ts), which has no hooks of its own.
import type { ExecResult, IFileSystem } from 'just-bash/browser';
import { fromLatin1 } from '../../agent/bytes.ts';
import { decodeText, encodeText } from '../byte-text.ts';

export { toLatin1 } from '../../agent/bytes.ts';
export { withTraps } from './traps.ts';

interface Shell {
  cwd: string;
  /** Whether a package script led to it. No script can set this. */
  nested?: boolean;
}

export interface Taps {
  /** Every command passes here once its words are expanded, be it a builtin, a function or a program. */
  dispatch(name: string, args: string[], shell: Shell, stdin: string | undefined): void;
  /** Names the registered command that does the work of one that is neither a builtin nor a function. */
  route(name: string, args: string[], shell: Shell): [name: string, args: string[]];
  redirect(path: string): void;
}

/** A worker runs one shell at a time. */
export const taps = {} as Taps;

/** Input comes as one character for each byte, but for that of a numbered descriptor, which is text already. */
export const fromPipe = (input: string): string =>
  /[\x80-\xff]/.test(input) && !/[\u0100-\uffff]/.test(input) ? decodeText(fromLatin1(input)) : input;

/** just-bash marks some output as bytes, and forgets the mark wherever outputs meet. So all of it becomes text. */
export function asText({ stdoutEncoding, ...result }: ExecResult): ExecResult {
  const isBytes = (result.stdoutKind ?? stdoutEncoding ?? 'text') !== 'text';
  return { ...result, stdoutKind: 'text', stdout: isBytes ? fromPipe(result.stdout) : result.stdout };
}

/** What a pattern that ends in a slash stands for. */
export async function directoriesAmong(paths: string[], fs: IFileSystem, cwd: string): Promise<string[]> {
  const stats = await Promise.all(paths.map((path) => fs.stat(fs.resolvePath(cwd, path))));
  return paths.filter((_, at) => stats[at]?.isDirectory).map((path) => path.replace(/\/?$/, '/'));
}

export class TextDecoder {
  decode(bytes: Uint8Array | ArrayBuffer = new Uint8Array()): string {
    return decodeText(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes));
  }
}

export class TextEncoder {
  encode = encodeText;
}
