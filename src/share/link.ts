import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import type { Bytes } from '../agent/ports/files.ts';

/** The session is in the fragment, which a browser never sends to the host. */
export const linkTo = (baseUrl: string, packed: Bytes): string => `${baseUrl}#/shared/${toBase64url(packed)}`;

/** Undoes what mail and chat do to a link: line breaks in it, and punctuation after it. */
export function bytesOfLink(rest: string): Bytes {
  const [digits = ''] = rest.replace(/%(20|0A|0D|09)|\s/gi, '').match(/^[\w-]*/) ?? [];
  // Filled up to whole groups and cut back, since a link can end on any digit and the decoder takes only clean ends.
  const filled = digits.padEnd(Math.ceil(digits.length / 4) * 4, 'A');
  return fromBase64url(filled).subarray(0, Math.floor((digits.length * 3) / 4));
}
