import { z } from 'zod';
import { shortPath } from '../agent/paths.ts';
import { defineTool } from '../agent/ports/tool.ts';

const Count = z.number().min(0).optional();

const GrepInput = z.object({
  pattern: z.string().min(1),
  path: z.string().optional(),
  glob: z.string().optional(),
  type: z.string().optional(),
  output_mode: z.enum(['content', 'files_with_matches', 'count']).optional(),
  '-i': z.boolean().optional(),
  '-A': Count,
  '-B': Count,
  '-C': Count,
  head_limit: Count,
  multiline: z.boolean().optional(),
});
export type GrepInput = z.infer<typeof GrepInput>;

export const grep = defineTool({
  name: 'Grep',
  description: 'Search file contents, documents too, with a regular expression. Options are as in ripgrep.',
  brief: { description: 'Search in files by regex.', arguments: ['pattern', 'path'] },
  schema: GrepInput,
  unlisted: ['type', '-A', '-B'],
  kind: 'look',
  target: ({ path = '' }) => shortPath(path),
  run: async (input, context) => (await import('./searching/search.ts')).search(input, context),
});
