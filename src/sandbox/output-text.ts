import { LIMITS } from '../agent/limits.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { fromLatin1, strictText, toLatin1 } from './byte-text.ts';

/** Output as a person would read it. It may mix files, so each line that is not UTF-8 is read in the legacy encoding. */
export function outputText(bytes: Bytes, legacyEncoding = 'cp949'): string {
  if (bytes.length > LIMITS.outputBytes)
    return `${outputText(bytes.subarray(0, LIMITS.outputBytes), legacyEncoding)}\n[Cut at the limit of ${LIMITS.outputBytes} bytes.]\n`;
  const text = strictText(bytes);
  if (text !== undefined) return text;
  const legacy = new TextDecoder(legacyEncoding.replace(/^cp949$/i, 'euc-kr'));
  return toLatin1(bytes).replace(/[^\n]+/g, (line) => strictText(fromLatin1(line)) ?? legacy.decode(fromLatin1(line)));
}
