import {
  Bot,
  FilePen,
  FilePlus,
  FileText,
  FolderSearch,
  Globe,
  ListChecks,
  type LucideIcon,
  Map as MapIcon,
  MessageCircleQuestion,
  Plug,
  Search,
  Sparkles,
  SquareTerminal,
  Wrench,
} from 'lucide-react';
import type { Call } from '../../agent/log/records.ts';
import { shortPath } from '../../agent/paths.ts';
import { translate } from '../i18n/language.ts';
import { messages } from './messages.ts';

/** Each tool's icon, and the argument that says what a call is aimed at. */
const TOOLS = {
  Read: [FileText, 'file_path'],
  Write: [FilePlus, 'file_path'],
  Edit: [FilePen, 'file_path'],
  Glob: [FolderSearch, 'pattern'],
  Grep: [Search, 'pattern'],
  Bash: [SquareTerminal, 'command'],
  TodoWrite: [ListChecks, ''],
  ExitPlanMode: [MapIcon, ''],
  AskUserQuestion: [MessageCircleQuestion, ''],
  Skill: [Sparkles, 'skill'],
  Agent: [Bot, 'description'],
  WebFetch: [Globe, 'url'],
} as const;

const isKnown = (name: string): name is keyof typeof TOOLS => Object.hasOwn(TOOLS, name);

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** How a call reads on one line. */
export function lookOf({ name, input }: Call): { icon: LucideIcon; verb: string; target: string } {
  if (!isKnown(name)) {
    const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
    const target = Object.values(input).map(textOf).find(Boolean) ?? '';
    return server ? { icon: Plug, verb: `${server} · ${tool}`, target } : { icon: Wrench, verb: name, target };
  }
  const [icon, argument] = TOOLS[name];
  const target = textOf(input[argument] ?? input.prompt);
  const verb = translate(messages).tools[name];
  return { icon, verb, target: argument === 'file_path' && target ? shortPath(target) : target };
}
