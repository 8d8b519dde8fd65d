import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import type { ChatRequest } from '../../test/driver/model.ts';

/** The benchmark has a network namespace to itself, so the port is free. */
const PORT = 8080;
const CONTEXT = 65_536;

const ask = (path: string, body?: object) =>
  fetch(`http://127.0.0.1:${PORT}${path}`, body && { method: 'POST', body: JSON.stringify(body) });

/** The server's own count of the prompt tokens that it has computed. Those found in its cache are not among them. */
async function computedSoFar(): Promise<number> {
  const count = /^llamacpp:prompt_tokens_total (\S+)/m.exec(await (await ask('/metrics')).text())?.[1];
  if (!count) throw new Error('llama-server gave no count of prompt tokens.');
  return Number(count);
}

/**
 * Sends each session's requests, in order, to a newly started llama.cpp server with its prefix cache on, and gives the
 * prompt tokens computed for each session. Its model and template come from its own variables, such as LLAMA_ARG_MODEL.
 */
export async function computedTokens(sessions: ChatRequest[][]): Promise<number[]> {
  const args = ['--port', PORT, '--ctx-size', CONTEXT, '--parallel', 1, '--jinja', '--metrics'].map(String);
  const server = spawn('llama-server', args, { stdio: 'ignore' });
  const gone = new Promise((resolve) => server.once('exit', resolve).once('error', resolve));
  try {
    while (!(await ask('/health').catch(() => undefined))?.ok) {
      if (!server.pid || server.exitCode !== null)
        throw new Error('llama-server did not start. Put it on the PATH, and set LLAMA_ARG_MODEL to a GGUF file.');
      await setTimeout(100);
    }
    const counts: number[] = [];
    for (const requests of sessions) {
      const before = await computedSoFar();
      for (const request of requests) {
        const path = 'system' in request ? '/v1/messages' : '/v1/chat/completions';
        const oneToken = { stream: false, stream_options: undefined, max_tokens: 1, max_completion_tokens: undefined };
        const response = await ask(path, { ...request, ...oneToken });
        const answer = await response.text();
        if (!response.ok) throw new Error(`llama-server refused a request: ${answer}`);
      }
      counts.push((await computedSoFar()) - before);
    }
    return counts;
  } finally {
    server.kill();
    await gone;
  }
}
