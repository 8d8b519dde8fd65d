import { MARKS, type TextFormat } from '../agent/decoding.ts';
import { Failure } from '../agent/failure.ts';
import type { Bytes } from '../agent/ports/files.ts';

export * from '../agent/decoding.ts';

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
