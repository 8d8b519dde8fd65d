// The real loop, tools, layer and shell over a folder and a log in memory. Only the model is scripted.
import { expect } from 'vitest';
import type { Answer } from '../../src/agent/command.ts';
import { FORMAT_VERSION } from '../../src/agent/log/events.ts';
import { fold } from '../../src/agent/log/fold.ts';
import { Journal } from '../../src/agent/log/journal.ts';
import { waitingOf } from '../../src/agent/log/views.ts';
import type { Environment } from '../../src/agent/ports/environment.ts';
import type { Folder } from '../../src/agent/ports/files.ts';
import type { Reply as ModelReply, ModelRequest } from '../../src/agent/ports/model.ts';
import type { Tool } from '../../src/agent/ports/tool.ts';
import { Session } from '../../src/agent/session.ts';
import { resolveSettings } from '../../src/agent/settings/resolve.ts';
import type { PolicyInput, SettingsInput } from '../../src/agent/settings/schema.ts';
import { secretsOf } from '../../src/agent/settings/secrets.ts';
import type { Skill } from '../../src/agent/skills/skill.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { openFolder } from '../../src/workspace/folder.ts';
import { inspectFile } from '../../src/workspace/syntax.ts';
import { decodeText } from '../../src/workspace/text.ts';
import type { Reply } from '../driver/replies.ts';
import { threadSandbox } from '../sandbox/thread-sandbox.ts';
import { type Files, MemoryDisk } from '../workspace/memory-handle.ts';
import { MemoryStore } from './memory-store.ts';

export { bash, call, edit, read, say, together, write } from '../driver/replies.ts';

const { sandbox } = await threadSandbox();

export const MODEL = {
  id: 'scripted',
  api: 'openai-chat',
  baseUrl: 'http://model.test/v1',
  name: 'scripted',
  contextTokens: 128_000,
} as const;

type Turn = (Reply & Pick<ModelReply, 'cut' | 'usage'>) | Error;
/** A list is played in order and its last reply repeats. A function also gets the model's id. */
export type Script = Turn[] | ((request: ModelRequest, index: number, model: string) => Turn | Promise<Turn>);

export interface Options {
  files?: Files;
  /** Whether the disk ignores case, as on Windows. */
  foldsCase?: boolean;
  script?: Script;
  /** Answers requests that offer no tools. */
  aside?: (request: ModelRequest) => string;
  /** Edits are accepted unless these say otherwise. */
  settings?: SettingsInput;
  policy?: PolicyInput;
  tools?: Tool[];
  /** The user's and the built-in ones. None by default. */
  skills?: Skill[];
  fetch?: typeof fetch;
  /** Stands between the loop and the folder. */
  wrapFolder?: (folder: Folder) => Folder;
}

export class Rig {
  readonly disk: MemoryDisk;
  readonly store = new MemoryStore();
  readonly requests: ModelRequest[] = [];
  readonly options: Options;
  script: Script;
  config!: ReturnType<typeof resolveSettings>;
  session!: Session;

  constructor(options: Options = {}) {
    this.options = options;
    this.script = options.script ?? [{ text: 'Done.' }];
    this.disk = new MemoryDisk(options.files, options);
    this.configure(options.settings);
    const created = {
      seq: 1,
      at: Date.now(),
      type: 'session-created',
      version: FORMAT_VERSION,
      workspace: 'w',
      folder: 'folder',
    } as const;
    this.store.events.push(created);
    this.restart();
  }

  configure(settings: SettingsInput = {}): void {
    const user = { models: [MODEL], ...settings, permissions: { defaultMode: 'acceptEdits', ...settings.permissions } };
    this.config = resolveSettings({ user, policy: this.options.policy });
    expect(this.config.problems.filter(({ fatal }) => fatal)).toEqual([]);
  }

  /** Forgets all but the stored log and the disk, as a new tab would. */
  restart(): void {
    const journal = new Journal('session', fold(structuredClone(this.store.events)), this.store.open());
    journal.secrets = secretsOf(this.config.settings);
    const tools = [...TOOLS, ...(this.options.tools ?? [])];
    const folder = openFolder(this.disk.handle());
    const env: Environment = {
      folder: this.options.wrapFolder?.(folder) ?? folder,
      sandbox,
      settings: async () => this.config,
      tools: async () => tools,
      complete:
        () =>
        (model, request, { onDelta }) =>
          this.#reply(model.id, request, onDelta),
      fetcher: () => this.options.fetch ?? (() => Promise.reject(new TypeError('No server answers.'))),
      skills: async () => this.options.skills ?? [],
      bring: async () => [],
      decode: decodeText,
      inspect: inspectFile,
      onDelta() {},
      onProgress() {},
    };
    this.session = new Session(journal, async () => env);
  }

  async #reply(model: string, request: ModelRequest, onDelta): Promise<ModelReply> {
    if (!request.tools.length) return { text: this.options.aside?.(request) ?? 'Earlier work went well.', calls: [] };
    const index = this.requests.push(request) - 1;
    const { script } = this;
    const turn = Array.isArray(script)
      ? script[Math.min(index, script.length - 1)]
      : await script(request, index, model);
    if (turn instanceof Error) throw turn;
    let text = turn.text ?? '';
    for await (const piece of turn.stream ?? []) {
      text += piece;
      onDelta({ kind: 'text', text: piece });
    }
    const calls = (turn.calls ?? []).map(({ name, input, id }) => ({
      id,
      name,
      arguments: typeof input === 'string' ? input : JSON.stringify(input),
    }));
    return { text, calls, cut: turn.cut, usage: turn.usage };
  }

  get state() {
    return this.session.journal.state;
  }

  send = (text = 'Do the task.', id: string = crypto.randomUUID()) => this.session.perform({ type: 'send', id, text });
  resume = () => this.session.perform({ type: 'resume' });
  cancel = () => this.session.perform({ type: 'cancel' });

  answer(allow: boolean, rest: Partial<Answer> = {}) {
    const { on, call } = waitingOf(this.state) ?? expect.unreachable('Nothing waits for an answer.');
    return this.session.perform({ type: 'answer', on, call: call.id, answer: { allow, ...rest } });
  }

  /** The stored events of one type. */
  events = (type: string) => this.store.events.filter((event) => event.type === type);
  /** The tool results in the latest request. */
  results = () =>
    this.requests.at(-1)?.messages.flatMap((message) => (message.role === 'tool' ? message.text : [])) ?? [];
  /** All that the latest request told the model. */
  told = () =>
    this.requests
      .at(-1)
      ?.messages.flatMap(({ role, text }) => (role === 'assistant' ? [] : text))
      .join('\n') ?? '';
}

/** Sends one prompt, and returns the rig with the halt that it came to. */
export async function run(options: Options & { prompt?: string }) {
  const rig = new Rig(options);
  return Object.assign(rig, { halt: await rig.send(options.prompt) });
}
