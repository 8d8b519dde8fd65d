import { LIMITS } from '../agent/limits.ts';
import { extensionOf } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { decodeText } from './text.ts';

/** Common kinds that are not worth opening to learn that they hold no text. */
const BINARY = new Set(
  'png jpg jpeg gif webp bmp ico psd mp3 mp4 mov avi wav zip gz 7z jar exe dll so pdb class pyc wasm ttf otf woff woff2'.split(
    ' ',
  ),
);

/** The text that a search sees in a file. */
export async function searchableText(
  path: string,
  size: number,
  read: () => Promise<Bytes>,
  legacyEncoding: string,
): Promise<string | undefined> {
  if (size > LIMITS.searchedFileBytes || BINARY.has(extensionOf(path))) return undefined;
  return decodeText(await read(), legacyEncoding);
}
