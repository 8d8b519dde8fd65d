// What the build splices into just-bash (scripts/just-bash-patches.ts), which has no hooks of its own.
import type { ExecResult } from 'just-bash/browser';
import { decodeText, encodeText, fromLatin1 } from '../byte-text.ts';

export { toLatin1 } from '../byte-text.ts';

export interface Taps {
  /** Every command passes here once its words are expanded, be it a builtin, a function or a program. */
  dispatch(name: string, args: string[], stdin: string | undefined): void;
  /** Names the registered command that does the work of one that is neither a builtin nor a function. */
  route(name: string, args: string[]): [path: string, args: string[]];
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

export class TextDecoder {
  decode(bytes: Uint8Array | ArrayBuffer = new Uint8Array()): string {
    return decodeText(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes));
  }
}

export class TextEncoder {
  encode = encodeText;
}
