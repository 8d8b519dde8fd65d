import { z } from 'zod';
import { defineTool } from '../agent/ports/tool.ts';

export const exitPlanMode = defineTool({
  name: 'ExitPlanMode',
  description: 'In plan mode, shows the user your plan, as a numbered list, for approval.',
  schema: z.object({ plan: z.string().trim().min(1) }),
  kind: 'talk',
  target: () => '',
  run: async ({ plan }) => ({ text: '', effect: { type: 'plan', plan } }),
});
