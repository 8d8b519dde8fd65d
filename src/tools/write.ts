import { z } from 'zod';
import { Failure } from '../agent/failure.ts';
import { extensionOf, shortPath } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { defineTool } from '../agent/ports/tool.ts';
import { isDocument, writeDocument } from '../documents/index.ts';
import { readableText } from '../workspace/readable-text.ts';
import { encodeText, openText, type TextFile } from '../workspace/text.ts';
import { refuseNewFormulas } from './editing/csv-formulas.ts';
import { currentFile } from './editing/current-file.ts';
import { elisionIn } from './editing/elision.ts';
import { withLineEndsOf } from './editing/line-ends.ts';

const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Excel and Windows PowerShell take these for the legacy encoding, unless they start with a mark. */
const NEEDS_MARK = new Set(['csv', 'tsv', 'ps1']);

/** In the encoding, with the mark and with the line ends of the file that it replaces. */
function encodeLike(old: TextFile | undefined, path: string, content: string): Bytes {
  const text = withLineEndsOf(old?.text ?? '', content.replace(/^\uFEFF/, ''));
  if (old && (old.marked || !isAscii(old.text))) return encodeText(text, old);
  const marked = content.startsWith('\uFEFF') || (NEEDS_MARK.has(extensionOf(path)) && !isAscii(text));
  return encodeText(text, { encoding: 'utf-8', marked });
}

export const write = defineTool({
  name: 'Write',
  description:
    'Create a file, or replace one that you have read. For docx, pptx, pdf, hwpx and xlsx, write Markdown: a slide per heading, a table per sheet, a formula as `=SUM(B2:B3)`; optional front matter (title, template), [TOC], ```chart after a table.',
  brief: { description: 'Write a whole file.', arguments: ['file_path', 'content'] },
  schema: z.object({ file_path: z.string().min(1), content: z.string() }),
  kind: 'change',
  target: ({ file_path }) => shortPath(file_path),
  async run({ file_path, content }, context) {
    const { layer, settings } = context;
    const old = await currentFile(file_path, context);
    const path = old?.path ?? shortPath(file_path);
    if (old && !old.seen && old.bytes.length > 0)
      throw new Failure('stale-file', `${path} exists already. Read it before you replace it.`);
    // A document that does not open has no text to lose.
    const oldText = old && (await readableText(path, old.bytes, settings.legacyEncoding).catch(() => undefined));
    const elision = oldText && elisionIn(oldText, content);
    if (elision)
      throw new Failure(
        'bad-arguments',
        `Nothing was written: "${elision}" would take the place of the lines that it stands for. Use Edit to change a part, or write the whole file.`,
      );
    await refuseNewFormulas(path, oldText ?? '', content);
    const bytes = isDocument(path)
      ? await writeDocument(path, content, { readFile: (named) => layer.read(named) })
      : encodeLike(old && openText(old.bytes, settings.legacyEncoding), path, content);
    await layer.write(path, bytes);
    return { text: `${old ? 'Replaced' : 'Created'} ${path}.` };
  },
});
