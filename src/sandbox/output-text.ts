import { fromLatin1, toLatin1 } from '../agent/bytes.ts';
import { LIMITS } from '../agent/limits.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { decodeText } from '../workspace/text.ts';
import { strictText } from './byte-text.ts';

/** Output as a person would read it. It may mix files, so each line that is not UTF-8 is read in the legacy encoding. */
export function outputText(bytes: Bytes, legacyEncoding = 'cp949'): string {
  if (bytes.length > LIMITS.outputBytes)
    return `${outputText(bytes.subarray(0, LIMITS.outputBytes), legacyEncoding)}\n[Cut at the limit of ${LIMITS.outputBytes} bytes.]\n`;
  const text = strictText(bytes);
  if (text !== undefined) return text;
  const read = (part: Bytes) => decodeText(part, legacyEncoding) ?? new TextDecoder().decode(part);
  const isUtf16 = bytes[0] === 0xff || bytes[0] === 0xfe;
  return isUtf16 ? read(bytes) : toLatin1(bytes).replace(/[^\n]+/g, (line) => read(fromLatin1(line)));
}
