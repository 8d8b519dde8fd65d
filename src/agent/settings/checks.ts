import { messageOf } from '../failure.ts';
import { Input } from '../log/records.ts';

/** The call in a check such as `mcp__ci__test` or `mcp__ci__run {"goal": "test"}`. Undefined for a shell command. */
export function mcpCheck(check: string): { name: string; input: Input } | undefined {
  const [, name, json] = /^\s*(mcp__\S+)(.*)$/s.exec(check) ?? [];
  return name ? { name, input: Input.parse(JSON.parse(json?.trim() || '{}')) } : undefined;
}

export function checkProblem(check: string): string | undefined {
  try {
    mcpCheck(check);
  } catch (error) {
    return `An MCP tool’s name may be followed only by its arguments, as a JSON object (${messageOf(error)})`;
  }
}
