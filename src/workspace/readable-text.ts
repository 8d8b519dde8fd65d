import { isUtf8 } from '../agent/decoding.ts';
import { Failure } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import { extensionOf } from '../agent/paths.ts';
import type { Bytes, TextForm } from '../agent/ports/files.ts';
import { isDocument, readDocument } from '../documents/index.ts';
import { decodeText, withLineFeeds, withSyllables } from './text.ts';

/** Common kinds that are not worth opening to learn that they hold no text. */
const BINARY =
  /^(png|jpe?g|gif|webp|bmp|ico|psd|mp[34]|mov|avi|wav|zip|gz|7z|jar|exe|dll|so|class|pyc|wasm|[ot]tf|woff2?)$/;

/** A file as people and the model read it: a document as Markdown. Undefined for a binary file. */
export const readableText = async (path: string, bytes: Bytes, legacyEncoding: string): Promise<string | undefined> =>
  isDocument(path) ? readDocument(path, bytes) : decodeText(bytes, legacyEncoding);

/** So that a search finds the same lines, whichever system saved the file. */
export const searchForm = (text: string | undefined) => text && withSyllables(withLineFeeds(text));

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export const storedText = (bytes: Bytes): string => utf8.decode(bytes);

/** Whether `storedText` had to replace some of the bytes. */
export const isLossy = (text: string, bytes: Bytes): boolean => text.includes('\uFFFD') && !isUtf8(bytes);

/** The text that a search of a directory sees in a file. Throws for one that it has to pass over. */
export async function searchableText(
  path: string,
  size: number,
  read: () => Promise<Bytes>,
  legacyEncoding: string,
  form: TextForm,
): Promise<string | undefined> {
  if (form === 'readable' && BINARY.test(extensionOf(path))) return undefined;
  if (size > LIMITS.searchedFileBytes) throw new Failure('failed', `${path} is too large to index.`);
  const bytes = await read();
  return form === 'stored' ? storedText(bytes) : searchForm(await readableText(path, bytes, legacyEncoding));
}
