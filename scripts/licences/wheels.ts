import { posix } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { LICENCE_FILE, type Notice } from './notice.ts';

function noticeOf(wheel: Uint8Array): Notice {
  const files = Object.entries(unzipSync(wheel, { filter: ({ name }) => /^[^/]+\.dist-info\//.test(name) }));
  const textsOf = (name: RegExp) =>
    files.filter(([path]) => name.test(posix.basename(path))).map(([, bytes]) => strFromU8(bytes));
  const [head = ''] = textsOf(/^METADATA$/).flatMap((text) => text.split(/\r?\n\r?\n/, 1));
  const field = (name: string) => new RegExp(`^${name}: (.+)`, 'm').exec(head)?.[1];
  return {
    name: `${field('Name')} (Python)`,
    version: field('Version'),
    licence: field('License-Expression') ?? field('License') ?? 'none declared',
    source: `the Python package ${field('Name')}`,
    texts: textsOf(LICENCE_FILE),
  };
}

/** The notices of a shipped file, if it is a wheel or an archive of wheels. */
export function wheelNotices(fileName: string, content: Uint8Array): Notice[] {
  if (fileName.endsWith('.whl')) return [noticeOf(content)];
  if (!fileName.endsWith('.zip')) return [];
  return Object.values(unzipSync(content, { filter: ({ name }) => name.endsWith('.whl') })).map(noticeOf);
}
