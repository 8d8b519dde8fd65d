import { z } from 'zod';
import { Step } from '../agent/log/records.ts';
import { defineTool } from '../agent/ports/tool.ts';

export const todoWrite = defineTool({
  name: 'TodoWrite',
  description: 'Replaces your list of steps. Send the whole list each time.',
  schema: z.object({ todos: z.array(Step) }),
  kind: 'talk',
  target: () => '',
  async run({ todos }) {
    const open = todos.filter(({ status }) => status !== 'completed').length;
    return { text: `Saved: ${open} of ${todos.length} steps are open.`, effect: { type: 'steps', steps: todos } };
  },
});
