import { z } from 'zod';
import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import { Input } from '../../agent/log/records.ts';
import { defineTool, type Tool } from '../../agent/ports/tool.ts';

const MATCHES_SHOWN = 5;
/** A tenth of the context, at about four characters a token. */
const CHARACTERS_PER_CONTEXT_TOKEN = 0.4;

const specOf = ({ name, description, parameters }: Tool) => JSON.stringify({ name, description, parameters });

function bestMatches(tools: Tool[], query: string): Tool[] {
  const exact = tools.filter(({ name }) => name === query.trim());
  if (exact.length) return exact;
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const hits = (text: string) => words.filter((word) => text.toLowerCase().includes(word)).length;
  return tools
    .map((tool) => ({ tool, score: 3 * hits(tool.name) + hits(tool.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MATCHES_SHOWN)
    .map(({ tool }) => tool);
}

function searchTool(servers: [string, Tool[]][]): Tool {
  const tools = servers.flatMap(([, own]) => own);
  const description = `Finds tools of the MCP servers ${servers.map(([name]) => name).join(', ')}, with their arguments. Run one with ToolCall.`;
  return defineTool({
    name: 'ToolSearch',
    description,
    brief: { description, arguments: ['query'] },
    schema: z.object({ query: z.string().describe('A few words, or a tool’s name.') }),
    kind: 'look',
    target: ({ query }) => query,
    async run({ query }) {
      const found = bestMatches(tools, query);
      if (found.length) return { text: found.map(specOf).join('\n') };
      return { text: `No tool matches. Search for one of these by name:\n${tools.map(({ name }) => name).join('\n')}` };
    },
  });
}

const CALL_DESCRIPTION = 'Runs a tool that ToolSearch found.';

/** Some APIs let a model call only what is offered, and offering more in mid-session would void the prefix cache. */
const callTool = defineTool({
  name: 'ToolCall',
  description: CALL_DESCRIPTION,
  brief: { description: CALL_DESCRIPTION, arguments: ['name', 'arguments'] },
  schema: z.object({ name: z.string(), arguments: Input.optional() }),
  kind: 'look',
  standsFor: ({ name, arguments: input = {} }) => ({ name, input }),
  target: ({ name }) => name,
  run: () => Promise.reject(new Failure('bad-arguments', 'ToolCall takes the name of a tool that ToolSearch found.')),
});

/**
 * Offers the servers with the shortest lists for as long as they fit, and leaves the others to a search. A tool that
 * is off is neither offered nor found, but stays known, so that a call to it is refused and not repaired into another.
 */
export function arrangeTools(
  servers: [string, Tool[]][],
  contextTokens: number,
  isOff: (tool: Tool) => boolean,
): Tool[] {
  let room = Math.min(LIMITS.mcpListedCharacters, contextTokens * CHARACTERS_PER_CONTEXT_TOKEN);
  const sized = servers
    .map(([name, all]) => ({ name, tools: all.filter((tool) => !isOff(tool)) }))
    .map((server) => ({ ...server, size: server.tools.reduce((sum, tool) => sum + specOf(tool).length, 0) }))
    .sort((a, b) => a.size - b.size);
  const listed = new Set<Tool>();
  const searched: [string, Tool[]][] = [];
  for (const { name, tools, size } of sized) {
    room -= size;
    if (room < 0 || listed.size + tools.length > LIMITS.mcpListedTools) searched.push([name, tools]);
    else for (const tool of tools) listed.add(tool);
  }
  const all = servers.flatMap(([, tools]) =>
    tools.map((tool) => (listed.has(tool) ? tool : { ...tool, deferred: true })),
  );
  return searched.length ? [...all, searchTool(searched), callTool] : all;
}
