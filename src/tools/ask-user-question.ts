import { z } from 'zod';
import { Question } from '../agent/log/records.ts';
import { defineTool } from '../agent/ports/tool.ts';

export const askUserQuestion = defineTool({
  name: 'AskUserQuestion',
  description: 'Asks the user what you cannot find out yourself, and waits for the answer.',
  schema: z.object({ questions: z.array(Question).min(1) }),
  kind: 'talk',
  target: () => '',
  run: async ({ questions }) => ({ text: '', effect: { type: 'question', questions } }),
});
