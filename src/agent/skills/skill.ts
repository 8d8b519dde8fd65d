import { messageOf } from '../failure.ts';
import { readFrontMatter, toolList } from '../front-matter.ts';
import { LIMITS } from '../limits.ts';
import { parseRule } from '../permissions/rule.ts';
import type { Bytes } from '../ports/files.ts';
import { isBuiltInTool } from '../repair/aliases.ts';
import { textOf } from '../values.ts';

export const SKILL_FILE = 'SKILL.md';

export interface SkillProblem {
  kind:
    | 'unreadable'
    | 'unclosed'
    | 'too-long'
    | 'empty'
    | 'bad-name'
    | 'no-description'
    | 'unknown-tool'
    | 'old-tool'
    | 'ignored'
    | 'taken';
  detail: string;
  /** The skill cannot be used until it is mended. */
  fatal: boolean;
}

/** All that is known of a skill until it is used. */
export interface SkillHead {
  name: string;
  description: string;
  /** `metadata.ko`: the description for the Korean screen. */
  korean?: string;
  argumentHint?: string;
  argumentNames: string[];
  allowedTools?: string[];
  disallowedTools?: string[];
  forModel: boolean;
  forUser: boolean;
  /** `context: fork` */
  fork?: { agent?: string };
  problems: SkillProblem[];
}

export interface Skill extends SkillHead {
  source: 'user' | 'folder' | 'built-in';
  /** Unique within its source: the short path of a folder's skill, else the name. */
  id: string;
  /** `files` are what it brings from outside the folder, by relative path. */
  open(): Promise<{ text: string; files: Map<string, Bytes> }>;
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.:-]{0,63}$/u;
const MCP_OR_PATTERN = /^mcp__.|\*$/;
const IGNORED_FIELDS = ['hooks', 'model', 'effort', 'paths'];

/** The one spelling under which a skill is listed, called, disabled and matched by rules. */
export const skillName = (spelled: string): string => spelled.trim().replace(/^\//, '').normalize().toLowerCase();

export const isBroken = ({ problems }: SkillHead): boolean => problems.some(({ fatal }) => fatal);

const lineOf = (value: unknown): string =>
  typeof value === 'object' && !Array.isArray(value)
    ? ''
    : [value].flat().map(textOf).join(' ').replace(/\s+/g, ' ').trim();

/** Never throws: a broken skill is listed with its problems. `place` is the name that its folder or file gives it. */
export async function readSkill(text: string, place: string, { isCommand = false } = {}): Promise<SkillHead> {
  const problems: SkillProblem[] = [];
  const note = (kind: SkillProblem['kind'], detail = '', fatal = false) => problems.push({ kind, detail, fatal });
  let fields: Record<string, unknown> = {};
  let body = '';
  let allowedTools: string[] | undefined;
  let disallowedTools: string[] | undefined;
  try {
    if (text.length > LIMITS.skillCharacters) note('too-long', String(LIMITS.skillCharacters), true);
    else ({ fields, body } = await readFrontMatter(text));
    allowedTools = toolList(fields['allowed-tools']);
    disallowedTools = toolList(fields['disallowed-tools']);
    // Read as a body, its `allowed-tools` would restrict nothing.
    if (/^---[ \t]*\n[\w-]+:/.test(body) && !Object.keys(fields).length) {
      note('unclosed', '', true);
      body = '';
    }
    if (!body && !problems.length) note('empty', '', true);
  } catch (error) {
    note('unreadable', messageOf(error).split('\n', 1)[0], true);
  }

  const given = skillName(lineOf(fields.name));
  const name = NAME.test(given) ? given : skillName(place).replace(/\s+/g, '-');
  if (!NAME.test(name) || (given && given !== name)) note('bad-name', given || name, !NAME.test(name));
  const description = lineOf([lineOf(fields.description), lineOf(fields.when_to_use)]);
  if (!description && !isCommand && body) note('no-description');

  for (const entry of [allowedTools ?? [], disallowedTools ?? []].flat()) {
    const tool = parseRule(entry)?.tool;
    if (!tool || !(isBuiltInTool(tool) || MCP_OR_PATTERN.test(tool))) note('unknown-tool', entry);
    else if (entry.split('(', 1)[0] !== tool) note('old-tool', `${entry} → ${tool}`);
  }
  for (const field of IGNORED_FIELDS) if (field in fields) note('ignored', field);

  const hint = fields['argument-hint'];
  return {
    name,
    description: (description || lineOf(body.split('\n', 1)).replace(/^#+ /, '')).slice(0, LIMITS.skillDescription),
    korean: lineOf(Object(fields.metadata).ko) || undefined,
    // YAML takes `[file]` for a list.
    argumentHint: (Array.isArray(hint) ? `[${hint.map(textOf).join(', ')}]` : lineOf(hint)) || undefined,
    argumentNames: lineOf(fields.arguments).match(/\w+/g) ?? [],
    allowedTools,
    disallowedTools,
    forModel: lineOf(fields['disable-model-invocation']) !== 'true',
    forUser: lineOf(fields['user-invocable']) !== 'false',
    fork: fields.context === 'fork' ? { agent: lineOf(fields.agent) || undefined } : undefined,
    problems,
  };
}
