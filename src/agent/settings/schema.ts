import { z } from 'zod';
import { PermissionMode } from '../log/records.ts';

const WebAddress = z.url({ protocol: /^https?$/ });
const Headers = z.record(z.string(), z.string());

export const ModelSettings = z.strictObject({
  id: z.string().min(1).describe('The name by which sessions and settings refer to this model.'),
  api: z.enum(['openai-chat', 'anthropic', 'openai-responses', 'gemini']).describe('The API that the server speaks.'),
  baseUrl: WebAddress.describe('The API’s address, such as https://llm.example/v1.'),
  name: z.string().min(1).describe('The model’s name on the server.'),
  apiKey: z.string().optional().describe('Sent to this server alone.'),
  contextTokens: z.int().min(1024).default(32_768).describe('The size of the model’s context window.'),
  maxOutputTokens: z.int().positive().optional().describe('The longest reply to ask for.'),
  temperature: z.number().min(0).max(2).optional().describe('Unset leaves it to the server.'),
  headers: Headers.optional().describe('Further request headers.'),
  stream: z.boolean().default(true).describe('Off asks for each reply in one piece.'),
  stallSeconds: z.number().positive().default(300).describe('How long the server may stay silent.'),
  toolCalls: z
    .enum(['auto', 'native', 'text'])
    .default('auto')
    .describe('`text` describes tools in the prompt; `auto` does so once the server refuses them.'),
  profile: z
    .enum(['auto', 'full', 'compact'])
    .default('auto')
    .describe('`compact` offers a short prompt and fewer tools; `auto` chooses it for a small context.'),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

const hookFields = {
  timeout: z.number().positive().optional().describe('In seconds.'),
  if: z.string().optional().describe('A permission rule that the call must match.'),
};

export const Hook = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('command'),
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    ...hookFields,
  }),
  z.object({ type: z.literal('http'), url: WebAddress, headers: Headers.optional(), ...hookFields }),
  z.object({ type: z.literal('prompt'), prompt: z.string().min(1), model: z.string().optional(), ...hookFields }),
]);
export type Hook = z.infer<typeof Hook>;

export const HookGroup = z.object({ matcher: z.string().optional(), hooks: z.array(Hook) });
export type HookGroup = z.infer<typeof HookGroup>;

export const HookEvent = z.enum([
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'PreCompact',
  'Stop',
  'SubagentStop',
  '__permission_request__',
  '__permission_granted__',
  '__permission_denied__',
]);
export type HookEvent = z.infer<typeof HookEvent>;

export const McpServer = z.object({
  type: z.enum(['http', 'sse']).default('http'),
  url: WebAddress,
  headers: Headers.optional(),
});
export type McpServer = z.infer<typeof McpServer>;

const Rules = z.array(z.string()).default([]);

export const Settings = z.strictObject({
  mode: z.enum(['internal', 'external']).default('internal').describe('`external` adds WebFetch.'),
  models: z.array(ModelSettings).default([]).describe('The models that sessions may use.'),
  model: z.string().optional().describe('The id of the model for new sessions; the first one when unset.'),
  fallbackModel: z.string().optional().describe('The id of the model to use when retries run out.'),
  permissions: z
    .strictObject({
      defaultMode: PermissionMode.default('default').describe('What happens where no rule speaks.'),
      allow: Rules.describe('Calls that run unasked.'),
      ask: Rules.describe('Calls that always ask.'),
      deny: Rules.describe('Calls that never run.'),
    })
    .prefault({}),
  hooks: z.partialRecord(HookEvent, z.array(HookGroup)).default({}).describe('Hooks, by event.'),
  mcpServers: z.record(z.string(), McpServer).default({}).describe('MCP servers, by name.'),
  disabledTools: z.array(z.string()).default([]).describe('Tools that are never offered or run.'),
  disabledSkills: z.array(z.string()).default([]).describe('Skills that are never offered or run.'),
  checks: z
    .array(z.string())
    .default([])
    .describe('Commands or MCP tools that count as evidence; detected when empty.'),
  gates: z
    .strictObject({
      ExecutionSuccessGate: z.boolean().default(true).describe('No failed change, denial or step is left open.'),
      CodeQualityGate: z.boolean().default(true).describe('Changed files parse, and fresh checks pass.'),
      TerminalEvidenceGate: z.boolean().default(true).describe('The answer agrees with the log.'),
    })
    .prefault({}),
  repair: z.boolean().default(true).describe('Mends a malformed call whose meaning is clear.'),
  legacyEncoding: z.string().default('cp949').describe('The encoding of text that is neither UTF-8 nor UTF-16.'),
  python: z.boolean().default(true).describe('Whether `python3` runs in the sandbox.'),
  sharing: z.boolean().default(true).describe('Whether sessions can be shared and exported.'),
  language: z.enum(['system', 'ko', 'en']).default('system').describe('The language of the screen.'),
  theme: z.enum(['system', 'light', 'dark']).default('system').describe('The colours of the screen.'),
});
export type Settings = z.infer<typeof Settings>;
export type SettingsInput = z.input<typeof Settings>;
