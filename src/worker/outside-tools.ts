import type { Tool } from '../agent/ports/tool.ts';
import { webFetch } from '../tools/web-fetch.ts';
import type { Services } from './services.ts';

/** The tools of one run that reach beyond the tab: WebFetch in `external` mode, and those of the MCP servers. */
export async function outsideTools(
  { baseUrl, network, settings, mcp }: Pick<Services, 'baseUrl' | 'network' | 'settings' | 'mcp'>,
  workspace: string,
  contextTokens: number,
  isOffered: (tool: Tool) => boolean,
): Promise<Tool[]> {
  const resolved = await settings.resolve(workspace);
  const web = webFetch({
    fetchFrom: (origin) => network.fetcher([origin], 'web'),
    settings: () => settings.resolve(workspace),
    ownOrigin: new URL(baseUrl).origin,
  });
  return [
    ...(resolved.settings.mode === 'external' ? [web] : []),
    ...(await mcp.tools(workspace, contextTokens, isOffered)),
  ];
}
