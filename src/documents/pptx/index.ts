import type { Inspection } from '../../agent/ports/documents.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { missingParts } from '../package/integrity.ts';
import { openDeck, slidesOf } from './open.ts';
import { read } from './read.ts';

export { edit } from './edit.ts';
export { grids } from './read.ts';
export { write } from './write.ts';
export { read };

export async function inspect(bytes: Bytes): Promise<Inspection> {
  await read(bytes);
  const { archive, main } = await openDeck(bytes);
  const negative = (await slidesOf(archive, main)).flatMap(({ root }, at) =>
    /<a:ext [^>]*\bc[xy]="-/.test(root.source)
      ? `Slide ${at + 1} has a shape of negative size, which PowerPoint refuses`
      : [],
  );
  return { problems: [...(await missingParts(archive)), ...negative], uncomputed: [] };
}
