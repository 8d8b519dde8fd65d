import { Failure, messageOf } from '../agent/failure.ts';
import { absolutePath, extensionOf, shortPath } from '../agent/paths.ts';
import { type Inspect, isDocument } from '../agent/ports/documents.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { DocumentEdit, Edited, Format, ReadFile, ReadOptions, WriteOptions } from './format.ts';
import { FORMATS } from './formats.ts';
import { damaged } from './refusal.ts';

export type { DocumentEdit, ReadOptions, WriteOptions };
export { isDocument };

function unsupported(path: string): Failure {
  const instead = FORMATS.get(extensionOf(path))?.instead ?? `The formats are ${[...FORMATS.keys()].join(', ')}.`;
  return new Failure('bad-arguments', `that is not possible with a .${extensionOf(path)} file. ${instead}`);
}

async function load(path: string): Promise<Format> {
  const listed = FORMATS.get(extensionOf(path));
  if (!listed) throw unsupported(path);
  return listed.load();
}

/** Makes whatever `work` throws a `Failure` that names the file. */
export async function naming<T>(verb: string, path: string, work: () => Promise<T>): Promise<T> {
  try {
    if (/(^|\/)~\$[^/]*$/.test(path) && verb === 'read')
      throw new Failure('failed', 'it is only the lock that Office keeps beside an open file. Leave it out.');
    return await work();
  } catch (error) {
    const kind = error instanceof Failure ? error.kind : 'failed';
    throw new Failure(kind, `Cannot ${verb} ${shortPath(path)}: ${messageOf(error)}`);
  }
}

export const attempt = <T>(verb: string, path: string, work: (format: Format) => Promise<T>): Promise<T> =>
  naming(verb, path, async () => work(await load(path)));

export function readDocument(path: string, bytes: Bytes, options: ReadOptions = {}): Promise<string> {
  return attempt('read', path, (format) => format.read(bytes, options));
}

/** Looks for a file that the Markdown names beside the document first, then from the top of the folder. */
function besideDocument(path: string, { readFile }: WriteOptions): ReadFile {
  return async (named) => {
    if (!readFile || /^[a-z]+:\/\//i.test(named))
      throw new Failure('not-found', `${named} is out of reach. Images and templates must be files in the folder.`);
    return readFile(absolutePath(named, absolutePath(`${path}/..`))).catch((error: unknown) => {
      if (error instanceof Failure && error.kind === 'not-found') return readFile(absolutePath(named));
      throw error;
    });
  };
}

export function writeDocument(path: string, markdown: string, options: WriteOptions = {}): Promise<Bytes> {
  return attempt('write', path, (format) => {
    if (!format.write) throw unsupported(path);
    return format.write(markdown, besideDocument(path, options));
  });
}

/** Every part of the file that the edit does not touch stays byte for byte. */
export function editDocument(
  path: string,
  bytes: Bytes,
  edit: DocumentEdit,
  options: WriteOptions = {},
): Promise<Edited> {
  return attempt('edit', path, (format) => {
    if (!format.edit) throw unsupported(path);
    if (edit.track_changes && extensionOf(path) !== 'docx')
      throw new Failure('bad-arguments', 'only a docx can track changes. Leave track_changes out.');
    return format.edit(bytes, edit, besideDocument(path, options));
  });
}

/** Reopens a document. A file that does not open is a problem, not an error. */
export const inspectDocument: Inspect = async (path, bytes) => {
  if (!isDocument(path)) return undefined;
  const format = await load(path);
  try {
    if (format.inspect) return await format.inspect(bytes);
    await format.read(bytes, {});
    return { problems: [], uncomputed: [] };
  } catch (error) {
    const { message } = error instanceof Failure ? error : damaged(messageOf(error));
    return { problems: [`The file does not reopen: ${message}`], uncomputed: [] };
  }
};
