import { parseRule } from '../agent/permissions/rule.ts';
import { rulesInForce } from '../agent/permissions/rule-set.ts';
import type { Tool } from '../agent/ports/tool.ts';
import { webFetch } from '../tools/web-fetch.ts';
import type { Services } from './services.ts';

/** The tools of one run that reach beyond the tab: WebFetch in `external` mode, and those of the MCP servers. */
export async function outsideTools(
  services: Pick<Services, 'baseUrl' | 'network' | 'settings' | 'mcp'>,
  workspace: string,
): Promise<Tool[]> {
  const current = () => services.settings.resolve(workspace);
  const { settings, rules } = await current();
  const web = webFetch({
    fetchFrom: (origin) => services.network.fetcher([origin], 'web'),
    settings: current,
    ownOrigin: new URL(services.baseUrl).origin,
  });
  const isOff = ({ name }: Tool) =>
    rulesInForce(rules).hides(name) || settings.disabledTools.some((entry) => parseRule(entry)?.namesTool(name));
  // The list must fit whichever model the session changes or falls back to.
  const contextTokens = Math.min(...settings.models.map((model) => model.contextTokens));
  return [
    ...(settings.mode === 'external' ? [web] : []),
    ...(await services.mcp.tools(workspace, contextTokens, isOff)),
  ];
}
