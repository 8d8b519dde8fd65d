import { z } from 'zod';
import { Failure } from '../agent/failure.ts';
import { hashOf } from '../agent/hash.ts';
import { LIMITS } from '../agent/limits.ts';
import { shortPath } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { defineTool } from '../agent/ports/tool.ts';
import { isDocument, readDocument } from '../documents/index.ts';
import { decodeText } from '../workspace/text.ts';
import { missingPath } from './searching/missing-path.ts';

/** The kinds that model APIs take, by how their bytes start. */
const IMAGES = {
  'image/png': /^.PNG\r\n/s,
  'image/jpeg': /^ÿØÿ/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

/** Left free for the line that says how to go on. */
const NOTE_CHARACTERS = 200;

function imageType(bytes: Bytes): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return Object.entries(IMAGES).find(([, signature]) => signature.test(start))?.[0];
}

interface Paging {
  offset?: number | undefined;
  limit?: number | undefined;
  characters: number;
  numbered: boolean;
}

/** As many whole lines as fit, and then how to get the rest. A negative offset counts from the end. */
function page(text: string, { offset = 1, limit, characters, numbered }: Paging): string {
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  if (lines.length === 0) return '(empty)';
  const first = Math.max(1, Math.trunc(offset < 0 ? lines.length + offset + 1 : offset));
  if (first > lines.length)
    throw new Failure('bad-arguments', `offset is past the end: there are ${lines.length} lines.`);
  const shown: string[] = [];
  let room = Math.max(NOTE_CHARACTERS, characters - NOTE_CHARACTERS);
  for (let number = first; number <= lines.length && shown.length < (limit || Infinity) && room > 0; number++) {
    const line = `${numbered ? `${number}\t` : ''}${lines[number - 1]}`;
    if (line.length < room) shown.push(line);
    else if (shown.length === 0)
      shown.push(
        `${line.slice(0, room).toWellFormed()}\n(This line is cut. Use Grep, or cut -c in Bash, for the rest.)`,
      );
    room -= line.length + 1;
  }
  const next = first + shown.length;
  if (next <= lines.length)
    shown.push(`(Lines ${first}-${next - 1} of ${lines.length}. For more, use offset ${next}.)`);
  return shown.join('\n');
}

export const read = defineTool({
  name: 'Read',
  description:
    'Read a file, an image or a directory. Office files and PDFs come as Markdown, by range (Sheet1!A1:D50) or pages (1-5). offset and limit count lines.',
  brief: { description: 'Read a file.', arguments: ['file_path', 'offset'] },
  schema: z.object({
    file_path: z.string(),
    offset: z.number().optional(),
    limit: z.number().min(0).optional(),
    range: z.string().optional(),
    pages: z.string().optional(),
  }),
  kind: 'look',
  target: ({ file_path }) => shortPath(file_path),
  async run({ file_path, offset, limit, range, pages }, { layer, blobs, settings, resultCharacters }) {
    const found = await layer.stat(file_path);
    if (!found) throw await missingPath(file_path, layer);
    const { path } = found;
    const paging = { offset, limit, characters: resultCharacters, numbered: false };
    if (found.kind === 'directory') {
      const names = (await layer.list(path)).map(({ name, kind }) => (kind === 'directory' ? `${name}/` : name));
      return { text: page(names.join('\n'), paging) };
    }
    const bytes = await layer.read(path, found);
    const seen = { [path]: await hashOf(bytes) };
    if (isDocument(path)) return { text: page(await readDocument(path, bytes, { range, pages }), paging), seen };
    const mediaType = imageType(bytes);
    if (mediaType && bytes.length > LIMITS.imageBytes)
      throw new Failure('failed', `${path} is too large to show: the limit is ${LIMITS.imageBytes / 2 ** 20} MB.`);
    if (mediaType) return { text: `The image ${path}.`, images: [{ hash: await blobs.put(bytes), mediaType }], seen };
    const text = decodeText(bytes, settings.legacyEncoding);
    if (text === undefined)
      return { text: `${path} is a binary file of ${bytes.length} bytes, with no text to show.`, seen };
    return { text: page(text, { ...paging, numbered: true }), seen };
  },
});
