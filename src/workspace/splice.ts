import type { Bytes } from '../agent/ports/files.ts';
import { encodeText, MARKS, type TextFile } from './text.ts';

/** Puts `text` in the place of the characters from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Applies splices, which are in order, to the bytes of a text file. No byte outside them is decoded and encoded again. */
export function spliceBytes(bytes: Bytes, file: TextFile, splices: Splice[]): Bytes {
  const offsetOf = byteOffsets(bytes, file);
  const pieces: Uint8Array[] = [];
  let kept = 0;
  for (const { start, end, text } of splices.map((splice) => narrow(file.text, splice))) {
    pieces.push(bytes.subarray(kept, offsetOf(start)), encodeText(text, { encoding: file.encoding, marked: false }));
    kept = offsetOf(end);
  }
  pieces.push(bytes.subarray(kept));
  const spliced = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((offset, piece) => {
    spliced.set(piece, offset);
    return offset + piece.length;
  }, 0);
  return spliced;
}

const isLowSurrogate = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** Less what it would leave as it is, at both ends. */
function narrow(whole: string, { start, end, text }: Splice): Splice {
  const shortest = Math.min(end - start, text.length);
  let head = 0;
  while (head < shortest && whole[start + head] === text[head]) head++;
  if (head > 0 && isLowSurrogate(text, head)) head--;
  let tail = 0;
  while (tail < shortest - head && whole[end - 1 - tail] === text[text.length - 1 - tail]) tail++;
  if (tail > 0 && isLowSurrogate(text, text.length - tail)) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** Turns positions in the text, asked for in rising order, into positions in the bytes. */
function byteOffsets(bytes: Bytes, { text, encoding, marked, lossy }: TextFile): (position: number) => number {
  let byte = marked ? (MARKS[encoding]?.length ?? 0) : 0;
  let character = 0;
  if (encoding.startsWith('utf-16')) return (position) => Math.min(bytes.length, byte + 2 * position);
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return (position) => {
    if (encoding === 'utf-8' && !lossy) {
      byte += new TextEncoder().encode(text.slice(character, position)).length;
      character = position;
    }
    // A line feed is the same byte in all of these encodings, so whole lines can be skipped.
    for (let end = text.indexOf('\n', character); end >= 0 && end < position; end = text.indexOf('\n', character)) {
      character = end + 1;
      byte = bytes.indexOf(0x0a, byte) + 1;
    }
    while (character < position && byte < bytes.length) {
      // Of the runs of bytes that are one character, or one piece of damage, the longest.
      const expected = String.fromCodePoint(text.codePointAt(character) as number);
      const isIt = (length: number) => decoder.decode(bytes.subarray(byte, byte + length)) === expected;
      byte = Math.min(bytes.length, byte + (expected < '\x80' ? 1 : ([4, 3, 2].find(isIt) ?? 1)));
      character += expected.length;
    }
    return byte;
  };
}
