import type { Tool } from '../agent/ports/tool.ts';
import { agent } from './agent.ts';
import { askUserQuestion } from './ask-user-question.ts';
import { bash } from './bash.ts';
import { edit } from './edit.ts';
import { exitPlanMode } from './exit-plan-mode.ts';
import { glob } from './glob.ts';
import { grep } from './grep.ts';
import { read } from './read.ts';
import { skill } from './skill.ts';
import { todoWrite } from './todo-write.ts';
import { write } from './write.ts';

/** The built-in tools, in the order in which they are offered. */
export const TOOLS: Tool[] = [
  read,
  write,
  edit,
  glob,
  grep,
  bash,
  todoWrite,
  askUserQuestion,
  exitPlanMode,
  skill,
  agent,
];
