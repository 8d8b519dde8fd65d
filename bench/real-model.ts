// A real model on very small tasks, through the built app, with repair on and off.
//   npm run bench -- real-model <server URL> [--set tuning|held-out] [--model name] [--tool-calls text] [--parallel 10]
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ModelSettings } from '../src/agent/settings/schema.ts';
import { App } from '../test/driver/app.ts';
import { diskFolder } from '../test/driver/disk.ts';
import { sendJson, serveAcrossOrigins } from '../test/driver/loopback.ts';
import { HELD_OUT, type Task, TUNING } from './real-model/tasks.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: 'string', default: 'tuning' },
    model: { type: 'string', default: 'default' },
    'tool-calls': { type: 'string', default: 'auto' },
    requests: { type: 'string', default: '4' },
    'output-tokens': { type: 'string', default: '96' },
    /** Tasks at a time. A server that batches them gets through far more tokens a second. */
    parallel: { type: 'string', default: '1' },
    log: { type: 'string' },
  },
});
const [serverUrl] = positionals;
const tasks = { tuning: TUNING, 'held-out': HELD_OUT }[values.set];
if (!serverUrl || !tasks)
  throw new Error('Give the server’s URL, such as http://127.0.0.1:8080/v1, and a known --set.');

const replies = new Map<string, { status: number; text: string }>();
const requests = new Map<Task | undefined, number>();

// It bounds each task. A request seen before gets the same reply, so the two sides differ only through repair.
const relay = await serveAcrossOrigins(async ({ response, body }) => {
  const opening: string = JSON.parse(body).messages[1].content;
  const task = tasks.find(({ prompt }) => opening.includes(prompt));
  const made = requests.get(task) ?? 0;
  if (made >= Number(values.requests)) return sendJson(response, { error: 'The task used up its requests.' }, 400);
  requests.set(task, made + 1);
  let reply = replies.get(body);
  if (!reply) {
    const headers = { 'content-type': 'application/json' };
    const answer = await fetch(`${serverUrl}/chat/completions`, { method: 'POST', headers, body });
    reply = { status: answer.status, text: await answer.text() };
    if (answer.ok) replies.set(body, reply);
  }
  return response.writeHead(reply.status).end(reply.text);
});

const model = ModelSettings.parse({
  id: 'real',
  api: 'openai-chat',
  baseUrl: relay.origin,
  name: values.model,
  toolCalls: values['tool-calls'],
  maxOutputTokens: Number(values['output-tokens']),
  contextTokens: 4096,
  profile: 'compact',
  temperature: 0,
  stallSeconds: 900,
});

const app = await App.create({ firstRun: true });

async function prepare(task: Task, place: string) {
  const folder = diskFolder(join(app.scratch, place, 'project'), task.files);
  await app.openFolder(folder.path);
  return { task, folder, session: await app.ax.createSession(app.workspace) };
}

async function play({ task, folder, session }: Awaited<ReturnType<typeof prepare>>, repair: boolean) {
  await app.ax.send(session, task.prompt);
  const events = await app.ax.events(session);
  if (values.log) appendFileSync(values.log, `${JSON.stringify({ prompt: task.prompt, repair, events })}\n`);
  const said = events.filter((event) => event.type === 'model-replied');
  const last = said.at(-1);
  const answered = last !== undefined && !last.calls.length;
  const right = task.passes(folder, answered ? last.text : '');
  return {
    finished: Number(right),
    'and stopped by itself': Number(right && answered),
    requests: requests.get(task) ?? 0,
    'input tokens': said.reduce((sum, { usage }) => sum + (usage?.input ?? 0), 0),
    'output tokens': said.reduce((sum, { usage }) => sum + (usage?.output ?? 0), 0),
    'calls repaired': said.flatMap(({ calls }) => calls).filter(({ repairs }) => repairs?.length).length,
  };
}

async function playAll(all: Task[], repair: boolean) {
  await app.ax.updateSettings({ models: [model], repair, permissions: { defaultMode: 'acceptEdits' } });
  requests.clear();
  const waiting: Awaited<ReturnType<typeof prepare>>[] = [];
  for (const [index, task] of all.entries()) waiting.push(await prepare(task, `${repair}-${index}`));
  const total: Record<string, number> = {};
  const work = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const result = await play(next, repair);
      console.log(`${result.finished ? 'pass' : 'FAIL'}  repair ${repair ? 'on ' : 'off'}  ${next.task.prompt}`);
      for (const [name, count] of Object.entries(result)) total[name] = (total[name] ?? 0) + count;
    }
  };
  await Promise.all(Array.from({ length: Number(values.parallel) }, work));
  return total;
}

try {
  await app.open();
  const totals = { 'repair on': await playAll(tasks, true), 'repair off': await playAll(tasks, false) };
  console.log(`${tasks.length} tasks (${values.set}), at most ${values.requests} requests each:`);
  console.table(totals);
} finally {
  await Promise.all([app.close(), relay.stop()]);
}
