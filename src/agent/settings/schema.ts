import { z } from 'zod';
import { HookEvent } from '../hooks/events.ts';
import { PermissionMode } from '../log/records.ts';
import { checkProblem } from './checks.ts';
import { parseOriginPattern } from './origins.ts';
import { matcherProblem, ruleProblem } from './syntax.ts';

/** Text in which `problemOf` finds nothing wrong. */
const checked = (problemOf: (text: string) => string | undefined) =>
  z.string().superRefine((text, context) => {
    const message = problemOf(text);
    if (message) context.addIssue({ code: 'custom', message });
  });

const WebAddress = z
  .url({ protocol: /^https?$/, abort: true, error: 'Expected an address that starts with http:// or https://' })
  .refine((address) => !/^\w+:\/\/[^/?#]*@/.test(address), 'A browser refuses a password in an address: use a header');
const HeaderValue = z
  .string()
  .regex(/^[\t -~\xa0-\xff]*$/, 'A header holds one line of Latin letters, digits and signs');
const Headers = z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'Not a header’s name'), HeaderValue);
export const Rule = checked(ruleProblem);

export const ModelSettings = z.strictObject({
  id: z.string().min(1).describe('The name by which sessions and settings refer to this model.'),
  api: z.enum(['openai-chat', 'anthropic', 'openai-responses', 'gemini']).describe('The API that the server speaks.'),
  baseUrl: WebAddress.describe('The API’s address, such as https://llm.example/v1.'),
  name: z.string().min(1).describe('The model’s name on the server.'),
  apiKey: HeaderValue.optional().describe('Sent to this server alone.'),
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

export const DeviceModel = z.strictObject({
  id: ModelSettings.shape.id,
  api: z.literal('on-device').describe('Runs a GGUF file in this browser.'),
  name: z.string().min(1).describe('What the stored file is called.'),
  sha256: z
    .string()
    .regex(/^[0-9a-fA-F]{64}$/, 'Expected 64 hexadecimal digits, as sha256sum or Get-FileHash prints them')
    .toLowerCase()
    .describe('The file’s SHA-256, by which it is found and checked.'),
  url: z
    .string()
    .min(1)
    .refine(
      (address) => WebAddress.safeParse(URL.parse(address, 'https://app.invalid/')?.href).success,
      'Expected a path beside index.html, or an address that starts with http:// or https://',
    )
    .optional()
    .describe('Where to download the file from at first use: an address, or a path beside `index.html`.'),
  contextTokens: z.int().min(1024).default(8192).describe('The context window. Memory grows with it.'),
  maxOutputTokens: ModelSettings.shape.maxOutputTokens,
  temperature: z.number().min(0).max(2).default(0.3).describe('Lower is steadier.'),
  gpu: z.boolean().default(true).describe('Off keeps to the CPU, for a graphics driver that gives garbage.'),
  toolCalls: ModelSettings.shape.toolCalls.describe(
    '`native` uses the file’s chat template; `auto` does if that can write calls, and `text` otherwise.',
  ),
  profile: ModelSettings.shape.profile,
});
export type DeviceModel = z.infer<typeof DeviceModel>;

/** On a server, or on this device. */
const AnyModel = z.discriminatedUnion('api', [ModelSettings, DeviceModel]);
export type AnyModel = z.infer<typeof AnyModel>;

const hookFields = {
  timeout: z.number().positive().optional().describe('In seconds.'),
  if: Rule.optional().describe('A permission rule that the call must match.'),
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

export const HookGroup = z.object({ matcher: checked(matcherProblem).optional(), hooks: z.array(Hook) });
export type HookGroup = z.infer<typeof HookGroup>;

export const McpServer = z.object({
  type: z.enum(['http', 'sse']).default('http').describe('Streamable HTTP, or the older HTTP with SSE.'),
  url: WebAddress.describe('The server’s address, such as https://wiki.example/mcp.'),
  headers: Headers.optional().describe('Sent to this server alone, such as `Authorization`.'),
  oauth: z
    .object({ clientId: z.string().min(1), clientSecret: z.string().optional() })
    .optional()
    .describe('`clientId` and `clientSecret`, for a sign-in service at which apps cannot register themselves.'),
});
export type McpServer = z.infer<typeof McpServer>;

/** It stands between double underscores in the names of the server's tools, which model APIs hold to these signs. */
export const McpServerName = z
  .string()
  .max(40)
  .regex(/^[A-Za-z0-9]+([-_][A-Za-z0-9]+)*$/, 'A server’s name is Latin letters and digits, joined by single - or _');

const Rules = z.array(Rule).default([]);

export const Settings = z.strictObject({
  mode: z
    .enum(['internal', 'external'])
    .default('internal')
    .describe(
      '`internal` reaches only the addresses that you entered. `external` adds WebFetch, and those of a trusted folder.',
    ),
  extraOrigins: z
    .array(WebAddress)
    .default([])
    .describe('Further origins that may be reached: those of a folder’s hooks and servers, or of a sign-in service.'),
  models: z
    .array(AnyModel)
    .refine((models) => new Set(models.map(({ id }) => id)).size === models.length, 'Two models have the same id')
    .default([])
    .describe('The models that sessions may use.'),
  model: z.string().optional().describe('The id of the model for new sessions; the first one when unset.'),
  fallbackModel: z.string().optional().describe('The id of the model to use when retries run out.'),
  permissions: z
    .strictObject({
      defaultMode: PermissionMode.default('default').describe('What happens where no rule speaks.'),
      disableBypassPermissionsMode: z
        .literal('disable')
        .optional()
        .describe('Keeps every session and hook from the mode `bypassPermissions`.'),
      allow: Rules.describe('Calls that run unasked.'),
      ask: Rules.describe('Calls that always ask.'),
      deny: Rules.describe('Calls that never run.'),
    })
    .prefault({}),
  hooks: z
    .partialRecord(HookEvent, z.array(HookGroup))
    .default({})
    .describe('Commands, HTTP requests and prompts to run, by event.'),
  mcpServers: z
    .record(McpServerName, McpServer)
    .default({})
    .describe('Servers that offer tools, resources and prompts, by name.'),
  disabledTools: z.array(z.string()).default([]).describe('Tools that are never offered or run.'),
  disabledSkills: z.array(z.string()).default([]).describe('Skills that are never offered or run.'),
  checks: z
    .array(checked(checkProblem))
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
  notifications: z
    .enum(['plain', 'titled', 'off'])
    .default('plain')
    .describe('Tells you when a run in the background ends or waits. `titled` also shows the session’s title.'),
  language: z.enum(['system', 'ko', 'en']).default('system').describe('The language of the screen.'),
  theme: z.enum(['system', 'light', 'dark']).default('system').describe('The colours of the screen.'),
});
export type Settings = z.infer<typeof Settings>;
export type SettingsInput = z.input<typeof Settings>;

const OriginPattern = checked((text) =>
  parseOriginPattern(text) ? undefined : 'Expected an origin, such as https://llm.example or https://*.corp.example',
);

/** What an administrator may write in `policy.json`. */
export const Policy = Settings.extend({
  allowedOrigins: z
    .array(OriginPattern)
    .optional()
    .describe('The only origins that may be reached, whatever else is set. `https://*.corp.example` names subdomains.'),
  localServers: z
    .array(WebAddress)
    .optional()
    .describe('Where the first screen looks for a model server, on a click. Unset, the usual ports of this computer.'),
});
export type PolicyInput = z.input<typeof Policy>;
