import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Failure } from '../../src/agent/failure.ts';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { type DocumentEdit, editDocument, readDocument, writeDocument } from '../../src/documents/index.ts';

/** The parts of a zip as text, by a reader that is not ours. */
export const partsOf = (bytes: Bytes): Record<string, string> =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));

/** A zip with some parts added, or changed by a function of their text. */
export function withParts(bytes: Bytes, changes: Record<string, string | ((old: string) => string)>): Bytes {
  const parts = unzipSync(bytes);
  for (const [name, change] of Object.entries(changes))
    parts[name] = strToU8(typeof change === 'string' ? change : change(partsOf(bytes)[name] ?? ''));
  return zipSync(parts) as Bytes;
}

function changedParts(before: Bytes, after: Bytes): string[] {
  const [old, fresh] = [partsOf(before), partsOf(after)];
  return Object.keys({ ...old, ...fresh }).filter((name) => old[name] !== fresh[name]);
}

export const PNG = Uint8Array.from(
  Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  ),
);

/** Writes a document in a folder that holds `files`. */
export const make = (path: string, markdown: string, files: Record<string, Bytes> = {}) =>
  writeDocument(path, markdown, {
    readFile: async (named) =>
      files[named.replace('/workspace/', '')] ?? Promise.reject(new Failure('not-found', `${named} does not exist.`)),
  });

export const roundTrip = async (path: string, markdown: string, files?: Record<string, Bytes>) =>
  readDocument(path, await make(path, markdown, files));

export async function edited(path: string, before: Bytes, change: DocumentEdit) {
  const { bytes, summary } = await editDocument(path, before, change);
  return {
    bytes,
    summary,
    text: await readDocument(path, bytes),
    parts: partsOf(bytes),
    changed: changedParts(before, bytes),
  };
}

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** For `withParts`: adds relationships, by id, to a part that lists some. */
export const relating = (links: Record<string, [type: string, target: string]>) => (xml: string) =>
  (xml || '<Relationships></Relationships>').replace(
    '</Relationships>',
    `${Object.entries(links)
      .map(([id, [type, target]]) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`)
      .join('')}$&`,
  );
