import { type UnzipFileInfo, unzipSync, Zip, ZipDeflate } from 'fflate';
import { Failure, messageOf } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import { childOf } from '../agent/paths.ts';
import type { Bytes, Layer } from '../agent/ports/files.ts';
import { openText } from './text.ts';

/** What macOS adds to an archive. */
const LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$)/;

/** A name that is not marked as UTF-8 arrives as one character for each byte. Korean Windows writes such names. */
function trueName(name: string, legacyEncoding: string): string {
  if (/[^\0-\xff]/.test(name)) return name;
  const bytes = Uint8Array.from(name, (character) => character.charCodeAt(0));
  const decoded = openText(bytes, legacyEncoding);
  return decoded && !decoded.lossy ? decoded.text : name;
}

/** The entries of a ZIP, by path. A directory's path ends in a slash. */
export function unpack(archive: Bytes, legacyEncoding: string): Map<string, Bytes> {
  let total = 0;
  const survey = ({ size, originalSize, compression }: UnzipFileInfo) => {
    total += originalSize;
    if (total > LIMITS.importBytes) throw new Error(`it unpacks to more than ${LIMITS.importBytes / 2 ** 20} MB`);
    if (compression === 0 && size !== originalSize) throw new Error('it is encrypted');
    return false;
  };
  try {
    // All sizes are read first, so that nothing is unpacked of an archive that is refused.
    unzipSync(archive, { filter: survey });
    const entries = Object.entries(unzipSync(archive, { filter: ({ name }) => !LITTER.test(name) }));
    return new Map(
      entries.map(([name, bytes]) => [trueName(name, legacyEncoding).replaceAll('\\', '/'), bytes as Bytes]),
    );
  } catch (error) {
    const advice = total > LIMITS.importBytes ? '' : ' If it has a password, unpack it first.';
    throw new Failure('failed', `The ZIP does not open (${messageOf(error)}).${advice}`);
  }
}

/** Everything in the folder, whatever `.gitignore` says. */
export async function pack(layer: Layer): Promise<Blob> {
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Bytes]));
  });
  const add = (path: string, bytes: Bytes) => {
    const entry = new ZipDeflate(path);
    zip.add(entry);
    entry.push(bytes, true);
  };
  const addAll = async (directory: string) => {
    const entries = await layer.list(directory);
    if (directory && entries.length === 0) add(`${directory}/`, new Uint8Array());
    for (const { name, kind } of entries) {
      const path = childOf(directory, name);
      if (kind === 'directory') await addAll(path);
      else add(path, await layer.read(path));
    }
  };
  await addAll('');
  zip.end();
  return new Blob(parts, { type: 'application/zip' });
}
