import { distance } from 'fastest-levenshtein';
import type { ToolSpec } from '../log/records.ts';
import { canonicalToolName, folded } from './aliases.ts';
import { Unusable } from './notes.ts';

const NAMESPACE = /^(functions?|tools?|default_api|builtin|assistant|repo_browser)(\.|::?|\/|__|\s+)/i;

/** A typo is a guess, and no guess may lead to a change: an MCP tool or a subagent can make one too. */
const mayWrite = ({ name }: ToolSpec): boolean => /^(Write|Edit|Bash|Agent|mcp__.*)$/.test(name);

/** Far above the 128 characters that any API allows. */
const LONGEST_NAME = 300;

const only = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** A name without the tokens, quotes, namespace and call number that leak in around it. */
export const bareName = (name: string): string =>
  name
    .slice(0, LONGEST_NAME)
    .replace(/<[|｜][\s\S]*$/, '')
    .replace(/^[\s"'`<]+|(\(\)|:\d+|[\s"'`>])+$/g, '')
    .replace(NAMESPACE, '');

/** The tool that a name stands for beyond doubt: by its spelling, an alias, or an MCP tool's own name. */
export function toolNamed(name: string, tools: ToolSpec[]): ToolSpec | undefined {
  const exact = (wanted: string) => tools.find((tool) => tool.name === wanted);
  const bare = bareName(name);
  const spelled = (wanted: string, part: (name: string) => string) => {
    const plain = folded(wanted);
    return only(tools.filter((tool) => folded(part(tool.name)) === plain));
  };
  return (
    exact(name) ??
    exact(bare) ??
    spelled(name, (whole) => whole) ??
    spelled(bare, (whole) => whole) ??
    exact(canonicalToolName(bare)) ??
    exact(canonicalToolName(bare.replace(/_?tool$/i, ''))) ??
    spelled(bare, (whole) => whole.replace(/^mcp__/, '')) ??
    spelled(bare, (whole) => whole.replace(/^mcp__.+?__/, ''))
  );
}

/** Edit distance, with two swapped neighbours counted as one slip. */
function slips(first: string, second: string): number {
  const at = [...first].findIndex((character, index) => character !== second[index]);
  const swapped = first.slice(0, at) + first.charAt(at + 1) + first.charAt(at) + first.slice(at + 2);
  return at >= 0 && swapped === second ? 1 : distance(first, second);
}

/** The one tool whose name is a single slip away. */
function nearTool(name: string, tools: ToolSpec[]): ToolSpec | undefined {
  const typed = folded(bareName(name));
  return only(tools.filter((tool) => slips(typed, folded(tool.name)) <= 1));
}

export function mistypedTool(name: string, tools: ToolSpec[]): ToolSpec | undefined {
  const near = nearTool(name, tools);
  return near && !mayWrite(near) ? near : undefined;
}

/** The pipeline adds the tools to use instead, since it knows which are on offer. */
export function unknownTool(name: string, tools: ToolSpec[]): Unusable {
  const near = toolNamed(name, tools) ?? nearTool(name, tools);
  const hint = near ? ` Did you mean ${near.name}?` : '';
  return new Unusable('unknown-tool', `There is no tool named ${JSON.stringify(name.slice(0, 80))}.${hint}`);
}
