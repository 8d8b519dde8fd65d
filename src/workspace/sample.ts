import type { Bytes } from '../agent/ports/files.ts';

const SOURCES = import.meta.glob<string>('../../samples/invoice/**', { query: '?raw', import: 'default', eager: true });

/** The sample project, by path. */
export const sampleFiles = (): Map<string, Bytes> =>
  new Map(
    Object.entries(SOURCES).map(([path, text]) => [path.replace(/.*?\/invoice\//, ''), new TextEncoder().encode(text)]),
  );
