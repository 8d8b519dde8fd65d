import { z } from 'zod';
import { Failure } from '../agent/failure.ts';
import { shortPath } from '../agent/paths.ts';
import { defineTool } from '../agent/ports/tool.ts';
import { editDocument, isDocument } from '../documents/index.ts';
import { spliceBytes } from '../workspace/splice.ts';
import { openText } from '../workspace/text.ts';
import { isDelimited, refuseNewFormulas } from './editing/csv-formulas.ts';
import { currentFile } from './editing/current-file.ts';
import { elisionIn } from './editing/elision.ts';
import { lineNumberAt, planEdit } from './editing/plan-edit.ts';
import { missingPath } from './searching/missing-path.ts';
import { write } from './write.ts';

export const edit = defineTool({
  name: 'Edit',
  description:
    'Replace old_string, which must occur once, with new_string. Works in Office files too; in a workbook, name the cell (Sheet1!B2), or append table rows with an empty old_string.',
  brief: { description: 'Replace exact text in a file.', arguments: ['file_path', 'old_string', 'new_string'] },
  schema: z.object({
    file_path: z.string().min(1),
    old_string: z.string(),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
    cell: z.string().optional(),
    track_changes: z.boolean().optional(),
  }),
  kind: 'change',
  target: ({ file_path }) => shortPath(file_path),
  async run({ file_path, ...request }, context) {
    const { layer, settings } = context;
    const { old_string: old, new_string: replacement, replace_all: all = false } = request;
    const current = await currentFile(file_path, context);
    if (old === '' && !request.cell && !current?.bytes.length)
      return write.run({ file_path, content: replacement }, context);
    if (!current) throw await missingPath(file_path, layer);
    const { path, bytes } = current;
    if (isDocument(path)) {
      const edited = await editDocument(path, bytes, request, { readFile: (named) => layer.read(named) });
      await layer.write(path, edited.bytes);
      return { text: edited.summary };
    }
    const file = openText(bytes, settings.legacyEncoding);
    if (!file) throw new Failure('bad-arguments', `${path} is a binary file, which Edit cannot change.`);
    if (old === '') throw new Failure('bad-arguments', `old_string is empty. Give the text in ${path} to replace.`);
    const elision = elisionIn(old, replacement);
    if (elision)
      throw new Failure(
        'bad-arguments',
        `"${elision}" would take the place of the lines that it stands for. Write them out, or edit less.`,
      );
    const { splices, repair } = planEdit(file.text, { old, replacement, all, repair: settings.repair });
    const edited = spliceBytes(bytes, file, splices);
    if (isDelimited(path)) await refuseNewFormulas(path, file.text, openText(edited, file.encoding)?.text ?? '');
    await layer.write(path, edited);
    const where =
      splices.length > 1 ? `in ${splices.length} places` : `at line ${lineNumberAt(file.text, splices[0]?.start ?? 0)}`;
    if (!repair) return { text: `Edited ${path} ${where}.` };
    return { text: `Edited ${path} ${where}. ${repair}`, repairs: [{ kind: 'near-miss', message: repair }] };
  },
});
