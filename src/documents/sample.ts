import type { Bytes } from '../agent/ports/files.ts';
import { writeDocument } from './index.ts';

/** Each is the Markdown of the document that its name, less `.md`, gives. */
const SOURCES = import.meta.glob<string>('../../samples/sales/**/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The office sample, by path. It is written on the spot, so that the project holds no binary files. */
export async function sampleFiles(): Promise<Map<string, Bytes>> {
  const files = new Map<string, Bytes>();
  for (const [source, markdown] of Object.entries(SOURCES)) {
    const path = source.replace(/^.*?\/sales\/|\.md$/g, '');
    files.set(path, await writeDocument(path, markdown));
  }
  return files;
}
