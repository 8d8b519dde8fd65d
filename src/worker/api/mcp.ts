import { completionsOf } from '../../tools/mcp/mentions.ts';
import type { McpAnswer, McpCompletion, McpQuestion, McpStatus } from '../../tools/mcp/status.ts';
import type { Services } from '../services.ts';

export interface McpApi {
  /** Also starts to connect to each server that has not been tried, or has been signed in to since. */
  mcpServers(workspace?: string): Promise<McpStatus[]>;
  /** Resolves once the attempt is over, whether or not it worked. `signOut` first forgets the server's tokens. */
  reconnectMcp(name: string, options?: { workspace?: string; signOut?: boolean }): Promise<void>;
  /** Takes the query that the sign-in service sent the browser back with. Returns the server's name. */
  finishMcpSignIn(query: string): Promise<string>;
  /** The resources and prompts that were last listed. Contacts no server. */
  mcpCompletions(workspace: string, kind: McpCompletion['kind']): Promise<McpCompletion[]>;
  /** What servers are asking the user in this tab now. */
  mcpQuestions(): Promise<McpQuestion[]>;
  answerMcpQuestion(id: string, answer: McpAnswer): Promise<void>;
}

/** The failure is in the server's status. */
const shownInStatus = () => {};

export const mcpApi = ({ mcp }: Pick<Services, 'mcp'>): McpApi => ({
  async mcpServers(workspace) {
    const statuses = (await mcp.serversOf(workspace)).map(async (server) => {
      if (await server.isWorthTrying()) server.connect().catch(shownInStatus);
      return server.status();
    });
    return Promise.all(statuses);
  },
  async reconnectMcp(name, { workspace, signOut } = {}) {
    const server = (await mcp.serversOf(workspace)).find((server) => server.name === name);
    if (!server) throw new Error(`No MCP server is named ${name}.`);
    await server.close();
    if (signOut) await server.signIn.invalidateCredentials('all');
    await server.connect().catch(shownInStatus);
  },
  finishMcpSignIn: mcp.finishSignIn,
  async mcpCompletions(workspace, kind) {
    const lists = (await mcp.serversOf(workspace)).map(async (server) => {
      const catalog = await server.catalog();
      return catalog ? completionsOf(server.name, catalog) : [];
    });
    return (await Promise.all(lists)).flat().filter((completion) => completion.kind === kind);
  },
  mcpQuestions: async () => mcp.questions(),
  answerMcpQuestion: async (id, answer) => mcp.answer(id, answer),
});
