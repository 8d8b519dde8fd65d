// The shell holds data as strings. To lose nothing, a byte that is not UTF-8 becomes the lone surrogate U+DC00 + byte,
// and turns back into that byte on the way out.

import { fromLatin1, toLatin1 } from '../agent/bytes.ts';
import type { Bytes } from '../agent/ports/files.ts';

const strict = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

/** Runs of well-formed sequences beyond ASCII, or else one stray byte. */
const SEQUENCES =
  /((?:[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}){1,1000})|[\x80-\xff]/g;

export function strictText(bytes: Uint8Array): string | undefined {
  try {
    return strict.decode(bytes);
  } catch {
    return undefined;
  }
}

export const decodeText = (bytes: Uint8Array): string =>
  strictText(bytes) ??
  toLatin1(bytes).replace(SEQUENCES, (match, wellFormed) =>
    wellFormed ? strict.decode(fromLatin1(match)) : String.fromCharCode(0xdc00 + match.charCodeAt(0)),
  );

export function encodeText(text: string): Bytes {
  if (text.isWellFormed()) return encoder.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  for (const character of text) {
    const code = character.charCodeAt(0);
    if (code < 0x80 || (code >= 0xdc80 && code <= 0xdcff)) bytes[length++] = code & 0xff;
    else length += encoder.encodeInto(character, bytes.subarray(length)).written;
  }
  return bytes.slice(0, length);
}
