import { z } from 'zod';
import { LIMITS } from '../agent/limits.ts';
import { isWithin, SCRATCH, shortPath } from '../agent/paths.ts';
import { defineTool } from '../agent/ports/tool.ts';
import { globFilter } from './searching/glob-filter.ts';
import { missingPath } from './searching/missing-path.ts';

export const glob = defineTool({
  name: 'Glob',
  description: 'Find files by name pattern, such as **/*.ts.',
  brief: { description: 'Find files, e.g. **/*.js.', arguments: ['pattern'] },
  schema: z.object({ pattern: z.string().min(1), path: z.string().optional() }),
  kind: 'look',
  target: ({ path = '' }) => shortPath(path),
  async run({ pattern, path = isWithin(pattern, SCRATCH) ? SCRATCH : '' }, { layer }) {
    const found = await layer.stat(path);
    if (!found) throw await missingPath(path, layer);
    const directory = found.path === '/' ? '' : found.path;
    const files = (await layer.walk(directory)).filter(globFilter([pattern], directory));
    if (files.length === 0)
      return { text: 'No files match. What .gitignore names is left out, unless you give its directory as path.' };
    // Where there are too many, those near the top say most about a project.
    const ranked = files
      .map((file) => ({ file, depth: file.split('/').length }))
      .sort((one, other) => one.depth - other.depth);
    const shown = ranked.slice(0, LIMITS.globFiles).map(({ file }) => file);
    const rest =
      files.length > LIMITS.globFiles ? [`And ${files.length - LIMITS.globFiles} more. Narrow the pattern.`] : [];
    return { text: [...shown.sort(), ...rest].join('\n') };
  },
});
