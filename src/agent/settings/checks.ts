import { messageOf } from '../failure.ts';
import { Input } from '../log/records.ts';
import { isObject } from '../values.ts';

/** The call in a check such as `mcp__ci__test` or `mcp__ci__run {"goal": "test"}`. Undefined for a shell command. */
export function mcpCheck(check: string): { name: string; input: Input } | undefined {
  const [, name, json] = /^\s*(mcp__\S+)(.*)$/s.exec(check) ?? [];
  return name ? { name, input: Input.parse(JSON.parse(json?.trim() || '{}')) } : undefined;
}

const sorted = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Argument for argument: with arguments of its own choosing, a model could have a tool print any report. */
export const isMcpCheck = (check: string, call: { name?: string; input?: Input }): boolean =>
  JSON.stringify(mcpCheck(check), sorted) === JSON.stringify(call, sorted);

export function checkProblem(check: string): string | undefined {
  try {
    mcpCheck(check);
  } catch (error) {
    return `An MCP tool’s name may be followed only by its arguments, as a JSON object (${messageOf(error)})`;
  }
}
