import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import type { Agent } from '../agent.ts';
import { bounded } from '../bounded-reply.ts';
import { messageOf } from '../failure.ts';
import type { Change, Input } from '../log/records.ts';
import { isScratch, WORKSPACE } from '../paths.ts';
import { judge } from '../permissions/judge.ts';
import { requestOnce } from '../recovery/retries.ts';
import type { Hook } from '../settings/schema.ts';
import { shellWord } from '../shell-word.ts';
import type { HookEvent } from './events.ts';
import { type HookOutput, type Reading, readHookOutput } from './output.ts';

const DEFAULT_SECONDS = { command: 600, http: 600, prompt: 30 };
const PROMPT_SUBMIT_SECONDS = 30;

export interface HookRun extends Partial<HookOutput>, Pick<Reading, 'effects' | 'problem'> {
  outcome: Reading['outcome'] | 'timed-out';
  /** What a command wrote and the rules let stand. It has not been applied. */
  changes?: Change[];
}

/** How the log names a hook. An address loses its path and query, which may hold a token. */
export const hookName = (hook: Hook): string =>
  hook.type === 'command'
    ? [hook.command, ...(hook.args ?? [])].join(' ')
    : hook.type === 'http'
      ? new URL(hook.url).origin
      : hook.prompt;

/** Runs one hook on our clock, and logs nothing. Throws only when the run is stopped. */
export async function executeHook(agent: Agent, event: HookEvent, hook: Hook, payload: Input): Promise<HookRun> {
  const seconds = hook.timeout ?? (event === 'UserPromptSubmit' ? PROMPT_SUBMIT_SECONDS : DEFAULT_SECONDS[hook.type]);
  const timeoutMs = Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1);
  const timedOut: HookRun = { outcome: 'timed-out', effects: {}, problem: `It did not end within ${seconds} s.` };
  const json = agent.journal.hide(JSON.stringify(payload));
  // The sandbox keeps a command's clock itself, so that its own start is not counted against the hook.
  const clock = hook.type === 'command' ? undefined : AbortSignal.timeout(timeoutMs);
  const signal = clock ? AbortSignal.any([agent.signal, clock]) : agent.signal;
  try {
    if (hook.type === 'command') return (await runCommand(agent, event, hook, json, timeoutMs)) ?? timedOut;
    await agent.journal.commit();
    const output = await (hook.type === 'http' ? post(agent, hook, json, signal) : consult(agent, hook, json, signal));
    return read(agent, event, output);
  } catch (error) {
    if (agent.signal.aborted || agent.journal.broken) throw error;
    return clock?.aborted ? timedOut : { outcome: 'failed', effects: {}, problem: messageOf(error) };
  }
}

/** Keys are hidden before any text is cut, since half of one would not be known again. */
function read({ journal }: Agent, event: HookEvent, { exitCode, stdout, stderr }: HookOutput): HookRun {
  const output = { exitCode, stdout: journal.hide(stdout), stderr: journal.hide(stderr) };
  return { ...output, ...readHookOutput(event, output) };
}

async function runCommand(
  agent: Agent,
  event: HookEvent,
  { command, args }: Extract<Hook, { type: 'command' }>,
  stdin: string,
  timeoutMs: number,
): Promise<HookRun | undefined> {
  const layer = agent.openLayer();
  const words =
    args && [command, ...args].map((word) => shellWord(word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, WORKSPACE)));
  const { timedOut, exitCode, stdout, stderr } = await agent.env.sandbox.run({
    command: words?.join(' ') ?? command,
    layer,
    stdin,
    env: { CLAUDE_PROJECT_DIR: WORKSPACE },
    timeoutMs,
    signal: agent.signal,
    python: agent.settings.python,
    legacyEncoding: agent.settings.legacyEncoding,
    hook: true,
  });
  if (timedOut) return undefined;
  const reading = read(agent, event, { exitCode, stdout, stderr });
  const changes = await layer.changes();
  // The user wrote the hook, so the mode does not ask. But nobody can be asked here, so whatever else would is refused.
  const changed = changes.map(({ path }) => path);
  const standing = { rules: agent.rules, mode: agent.mode === 'plan' ? ('plan' as const) : ('acceptEdits' as const) };
  const ruling = judge({ tool: { name: 'hook', kind: 'change' }, target: '', input: {}, changed }, standing);
  if (!ruling || ruling.behavior === 'allow') return { ...reading, changes };
  const problem = [reading.problem, `Its changes to the folder were not applied. ${ruling.reason}`].join(' ').trim();
  return { ...reading, problem, changes: changes.filter(({ path }) => isScratch(path)) };
}

async function post(
  agent: Agent,
  hook: Extract<Hook, { type: 'http' }>,
  body: string,
  signal: AbortSignal,
): Promise<HookOutput> {
  const headers = new Headers({ 'content-type': 'application/json' });
  for (const [name, value] of Object.entries(hook.headers ?? {})) headers.set(name, value);
  const response = await agent.env.fetcher(agent.config)(hook.url, { method: 'POST', headers, body, signal });
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return { exitCode: 0, stdout: await bounded(response).text(), stderr: '' };
}

const Opinion = z.object({ ok: z.boolean(), reason: z.string().optional() });
const JUDGE =
  'You judge one event of an agent’s run. Reply with JSON alone: {"ok": true}, or {"ok": false, "reason": "…"}.';

async function consult(
  agent: Agent,
  hook: Extract<Hook, { type: 'prompt' }>,
  json: string,
  signal: AbortSignal,
): Promise<HookOutput> {
  const text = hook.prompt.includes('$ARGUMENTS')
    ? hook.prompt.replaceAll('$ARGUMENTS', () => json)
    : `${hook.prompt}\n\n${json}`;
  const model = agent.findModel(hook.model, agent.model.id) ?? agent.model;
  const reply = await requestOnce(
    agent,
    model,
    { system: JUDGE, tools: [], messages: [{ role: 'user', text }] },
    { signal },
  );
  const written = /\{.*\}/s.exec(reply.text)?.[0];
  const { data } = Opinion.safeParse(written && JSON.parse(jsonrepair(written)));
  if (!data) throw new Error(`The model did not answer with {"ok": …}: ${reply.text.slice(0, 200)}`);
  return { exitCode: 0, stdout: JSON.stringify(data.ok ? {} : { decision: 'block', reason: data.reason }), stderr: '' };
}
