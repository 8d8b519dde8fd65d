import { z } from 'zod';
import { defineTool } from '../agent/ports/tool.ts';
import { skillName } from '../agent/skills/skill.ts';

export const skill = defineTool({
  name: 'Skill',
  description: "Loads a skill's instructions by its name. Other words search the skills.",
  schema: z.object({ skill: z.string().min(1), args: z.string().optional() }),
  kind: 'talk',
  target: ({ skill }) => skillName(skill),
  run: async ({ skill, args = '' }) => ({
    text: '',
    effect: { type: 'skill', name: skillName(skill), args: args.trim() },
  }),
});
