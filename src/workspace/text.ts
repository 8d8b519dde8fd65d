import { Failure } from '../agent/failure.ts';
import type { Bytes } from '../agent/ports/files.ts';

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

function isUtf8(bytes: Uint8Array): boolean {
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

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Composes the Hangul that macOS decomposes. Normalising all of it would also swap Hanja that CP949 tells apart. */
export const withSyllables = (text: string): string => text.replace(/[\u1100-\u11ff]+/g, (jamo) => jamo.normalize());

const legacyTables = new Map<string, Map<string, number[]>>();

/** Browsers decode legacy encodings but do not encode them, so the table is the decoder's, turned round. */
function legacyTable(encoding: string): Map<string, number[]> {
  let table = legacyTables.get(encoding);
  if (table) return table;
  table = new Map();
  const decoder = new TextDecoder(encoding);
  for (let lead = 0; lead < 256; lead++) {
    const alone = decoder.decode(Uint8Array.of(lead));
    if (alone !== '\uFFFD') table.set(alone, [lead]);
    for (let trail = 0x40; alone === '\uFFFD' && trail < 256; trail++) {
      const pair = decoder.decode(Uint8Array.of(lead, trail));
      if (!pair.includes('\uFFFD') && !table.has(pair)) table.set(pair, [lead, trail]);
    }
  }
  legacyTables.set(encoding, table);
  return table;
}

function encodeLegacy(text: string, encoding: string): Bytes {
  const table = legacyTable(encoding);
  const bytes = new Uint8Array(text.length * 2);
  let length = 0;
  for (const character of withSyllables(text)) {
    const code = table.get(character);
    if (!code) {
      const name = encoding === 'euc-kr' ? 'CP949' : encoding;
      throw new Failure('bad-arguments', `The file is in ${name}, which has no "${character}". Write it another way.`);
    }
    for (const byte of code) bytes[length++] = byte;
  }
  return bytes.slice(0, length);
}

function encodeUtf16(text: string, littleEndian: boolean): Bytes {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) view.setUint16(index * 2, text.charCodeAt(index), littleEndian);
  return new Uint8Array(view.buffer);
}

/** Throws a `Failure` that names the first character that the encoding cannot hold. */
export function encodeText(text: string, { encoding, marked }: TextFormat): Bytes {
  const whole = marked ? `\uFEFF${text}` : text;
  if (encoding === 'utf-8') return new TextEncoder().encode(whole);
  return encoding in MARKS ? encodeUtf16(whole, encoding === 'utf-16le') : encodeLegacy(text, encoding);
}
