import { z } from 'zod';
import { defineTool } from '../agent/ports/tool.ts';

export const agent = defineTool({
  name: 'Agent',
  description:
    'Gives a task to a subagent, which sees only the prompt, and returns its report. Several sent together run side by side.',
  schema: z.object({
    description: z.string().optional(),
    prompt: z.string().min(1),
    subagent_type: z.string().optional().describe('Explore only reads.'),
  }),
  unlisted: ['description'],
  kind: 'talk',
  target: ({ subagent_type }) => subagent_type || 'general-purpose',
  run: async ({ prompt, subagent_type }) => ({
    text: '',
    effect: { type: 'subagent', agent: subagent_type || undefined, prompt },
  }),
});
