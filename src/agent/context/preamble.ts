import { z } from 'zod';
import type { Agent } from '../agent.ts';
import type { Input, ToolSpec } from '../log/records.ts';
import { parseRule } from '../permissions/rule.ts';
import type { Tool } from '../ports/tool.ts';
import type { AnyModel } from '../settings/schema.ts';
import { COMPACT_SYSTEM_PROMPT, SUBAGENT_PROMPT, SYSTEM_PROMPT } from './system-prompt.ts';

const SMALL_CONTEXT = 16_384;
/** A subagent has no user to talk to, and starts no others. */
const MAIN_ONLY = ['Agent', 'AskUserQuestion', 'ExitPlanMode', 'TodoWrite'];
/** Keywords that cost tokens and tell a model nothing. */
const NOISE = ['$schema', 'additionalProperties', 'minLength', 'minItems', 'minimum', 'maximum', 'exclusiveMinimum'];

export const isCompact = ({ profile, contextTokens }: AnyModel): boolean =>
  profile === 'compact' || (profile === 'auto' && contextTokens <= SMALL_CONTEXT);

const specs = new WeakMap<Tool, ToolSpec>();

export function specOf(tool: Tool): ToolSpec {
  let spec = specs.get(tool);
  if (!spec) {
    const parameters =
      tool.parameters ?? JSON.parse(JSON.stringify(z.toJSONSchema(tool.schema, { io: 'input' }), withoutNoise));
    spec = { name: tool.name, description: tool.description, parameters };
    specs.set(tool, spec);
  }
  return spec;
}

const withoutNoise = (key: string, value: unknown): unknown =>
  NOISE.includes(key) && typeof value !== 'object' ? undefined : value;

function fullSpecOf(tool: Tool): ToolSpec {
  const spec = specOf(tool);
  if (!tool.unlisted) return spec;
  const listed = Object.entries(spec.parameters.properties as Input).filter(([key]) => !tool.unlisted?.includes(key));
  return { ...spec, parameters: { ...spec.parameters, properties: Object.fromEntries(listed) } };
}

function briefSpecOf(tool: Tool): ToolSpec {
  const { name, description, parameters } = specOf(tool);
  if (!tool.brief) return { name, description, parameters };
  const all = parameters.properties as Record<string, Input>;
  const properties = Object.fromEntries(
    tool.brief.arguments.map((key) => [key, { ...all[key], description: undefined }]),
  );
  return { name, description: tool.brief.description, parameters: { ...parameters, properties } };
}

/** Whether this thread may call the tool at all. */
export function isEnabled({ settings, thread }: Agent, { name }: Tool): boolean {
  const names = (list: string[]) => list.some((entry) => parseRule(entry)?.namesTool(name));
  if (names(settings.disabledTools)) return false;
  if (!thread.subagent) return true;
  const { tools, disallowedTools = [] } = thread.subagent;
  return !MAIN_ONLY.includes(name) && !names(disallowedTools) && (!tools || names(tools));
}

export function offeredTools(agent: Agent): Tool[] {
  const { rules, thread } = agent;
  const compact = isCompact(agent.model);
  const planning = agent.mode === 'plan' || thread.told.mode !== undefined;
  const withSteps = agent.state.run?.ownsSteps || planning;
  const needed = ({ name, kind, brief }: Tool) =>
    !compact ||
    brief ||
    kind === 'outside' ||
    (name === 'ExitPlanMode' && planning) ||
    (name === 'TodoWrite' && withSteps);
  return agent.tools.filter(
    (tool) => !tool.deferred && needed(tool) && isEnabled(agent, tool) && !rules.hides(tool.name),
  );
}

/** Logs the system prompt and the tool list, when they differ from those of the last request. */
export function setPreamble(agent: Agent): void {
  const { preamble, subagent } = agent.thread;
  const compact = isCompact(agent.model);
  const parts = [compact ? COMPACT_SYSTEM_PROMPT : SYSTEM_PROMPT, subagent && SUBAGENT_PROMPT, subagent?.instructions];
  const system = agent.journal.hide(parts.filter(Boolean).join('\n\n'));
  const tools = offeredTools(agent).map(compact ? briefSpecOf : fullSpecOf);
  if (preamble?.system !== system || JSON.stringify(preamble.tools) !== agent.journal.hide(JSON.stringify(tools)))
    agent.append({ type: 'preamble-set', system, tools });
}
