// How each peer is pointed at the scripted model, and what it calls its tools. The names come from its own first request.
import { join } from 'node:path';
import type { Files } from '../../test/driver/disk.ts';
import type { ScriptedModel, Speak } from '../../test/driver/model.ts';
import { speakAnthropic } from './anthropic.ts';

export type Input = Record<string, unknown>;
export type Call = { name: string; input: Input };

export interface Program {
  name: string;
  package: string;
  command: string;
  /** The prompt follows them. */
  args: string[];
  speak?: Speak;
  /** Its throw-away home. It may edit and run anything, but is denied `.env` where it has rules. */
  home(model: ScriptedModel): Files;
  env(model: ScriptedModel): Record<string, string>;
  /** One of our calls, as a model would write it for this program in the folder at `root`. */
  translate(call: Call, root: string): Call;
}

const ripgrep = ({ pattern }: Input) => ({ command: `rg -n '${pattern}' .` });

const claudeCode: Program = {
  name: 'Claude Code',
  package: '@anthropic-ai/claude-code',
  command: 'claude',
  args: ['--permission-mode', 'acceptEdits', '-p'],
  speak: speakAnthropic,
  home: () => ({
    '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash'], deny: ['Read(./.env)'] } }),
  }),
  env: ({ origin }) => ({
    ANTHROPIC_BASE_URL: origin,
    ANTHROPIC_API_KEY: 'scripted',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  }),
  translate({ name, input }, root) {
    if (name === 'Grep') return { name: 'Bash', input: ripgrep(input) };
    return { name, input: input.file_path ? { ...input, file_path: join(root, String(input.file_path)) } : input };
  },
};

const opencode: Program = {
  name: 'opencode',
  package: 'opencode-ai',
  command: 'opencode',
  args: ['run'],
  home: ({ baseUrl }) => ({
    '.config/opencode/opencode.json': JSON.stringify({
      model: 'bench/scripted',
      permission: { read: { '*': 'allow', '*.env': 'deny' } },
      provider: {
        bench: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: baseUrl, apiKey: 'scripted' },
          models: { scripted: {} },
        },
      },
    }),
  }),
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  }),
  translate({ name, input: { file_path, old_string, new_string, output_mode: _, ...rest } }, root) {
    const filePath = file_path && join(root, String(file_path));
    return { name: name.toLowerCase(), input: { filePath, oldString: old_string, newString: new_string, ...rest } };
  },
};

const pi: Program = {
  name: 'pi',
  package: '@mariozechner/pi-coding-agent',
  command: 'pi',
  args: ['--provider', 'bench', '--model', 'scripted', '-p'],
  home: ({ baseUrl }) => ({
    '.pi/agent/models.json': JSON.stringify({
      providers: { bench: { api: 'openai-completions', baseUrl, apiKey: 'scripted', models: [{ id: 'scripted' }] } },
    }),
  }),
  env: () => ({ PI_OFFLINE: '1', PI_TELEMETRY: '0' }),
  translate({ name, input: { file_path, old_string, new_string, ...rest } }) {
    if (name === 'Grep') return { name: 'bash', input: ripgrep(rest) };
    const edits = old_string && [{ oldText: old_string, newText: new_string }];
    return { name: name.toLowerCase(), input: { path: file_path, edits, ...rest } };
  },
};

export const PROGRAMS = [claudeCode, opencode, pi];
