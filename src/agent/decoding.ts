import { Failure } from './failure.ts';

/** How a file stores its text. `encoding` is the name that `TextDecoder` gives it. */
export interface TextFormat {
  encoding: string;
  /** Whether it starts with a byte-order mark. */
  marked: boolean;
}

export interface TextFile extends TextFormat {
  /** Without the mark, and with its line ends as they are. */
  text: string;
  /** True when some bytes are no text in the encoding, so that encoding `text` would not give them back. */
  lossy: boolean;
}

export const MARKS: Record<string, number[]> = {
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
};

/** Windows code pages, as people name them, for which browsers know only another name. */
const LABELS: Record<string, string> = {
  cp949: 'euc-kr',
  ms949: 'euc-kr',
  cp932: 'shift_jis',
  cp936: 'gbk',
  cp950: 'big5',
};

/** As far as git looks for a zero byte. */
const SNIFFED_BYTES = 8000;

export function decoderFor(label: string): TextDecoder {
  try {
    return new TextDecoder(LABELS[label.toLowerCase()] ?? label);
  } catch {
    throw new Failure('failed', `The legacyEncoding setting, "${label}", names no encoding. Try cp949.`);
  }
}

function decodeAs(bytes: Uint8Array, label: string, marked: boolean): TextFile {
  const decoder = decoderFor(label);
  const text = decoder.decode(bytes);
  return { text, encoding: decoder.encoding, marked, lossy: text.includes('\uFFFD') };
}

const count = (text: string, pattern: RegExp): number => text.length - text.replace(pattern, '').length;

/** UTF-8, UTF-16 with its mark, or else the legacy encoding. Undefined for a binary file. */
export function openText(bytes: Uint8Array, legacyEncoding: string): TextFile | undefined {
  const marked = Object.keys(MARKS).find((name) => MARKS[name]?.every((byte, index) => bytes[index] === byte));
  if (marked) {
    const file = decodeAs(bytes, marked, true);
    return file.text.slice(0, SNIFFED_BYTES).includes('\0') ? undefined : file;
  }
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return undefined;
  const utf8 = decodeAs(bytes, 'utf-8', false);
  if (!utf8.lossy) return utf8;
  // Legacy text is seldom valid UTF-8 by chance, so a few bad bytes among many good ones mean damaged UTF-8.
  const bad = count(utf8.text, /\uFFFD/g);
  if (count(utf8.text, /[^\0-\x7f\uFFFD]/gu) > 4 * bad || isUtf8(bytes)) return utf8;
  return decodeAs(bytes, legacyEncoding, false);
}

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

export const decodeText = (bytes: Uint8Array, legacyEncoding: string): string | undefined =>
  openText(bytes, legacyEncoding)?.text;

/** Read before any setting is known, and never in part: a damaged character could be in a deny rule. */
export function decodeSettings(bytes: Uint8Array): string {
  const file = openText(bytes, 'cp949');
  if (!file || file.lossy) throw new Error('it is not text in UTF-8, UTF-16 or CP949');
  return file.text;
}
