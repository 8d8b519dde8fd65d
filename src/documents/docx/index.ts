import type { Inspection } from '../../agent/ports/documents.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { missingParts } from '../package/integrity.ts';
import { openDocx } from './open.ts';
import { read } from './read.ts';

export { edit } from './edit.ts';
export { grids } from './grids.ts';
export { write } from './write.ts';
export { read };

export async function inspect(bytes: Bytes): Promise<Inspection> {
  await read(bytes);
  return { problems: await missingParts((await openDocx(bytes)).archive), uncomputed: [] };
}
