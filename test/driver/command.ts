import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { serve } from './loopback.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COMMAND = 'dist-bin/ax-copilot.js';

export async function freePort(): Promise<number> {
  const server = await serve(() => {});
  await server.stop();
  return Number(new URL(server.origin).port);
}

/** Runs the built `ax-copilot` to its end. A failure rejects, with its message. */
export const runCommand = (...args: string[]) => promisify(execFile)(process.execPath, [join(ROOT, COMMAND), ...args]);

/** Runs a package's `ax-copilot` until the test ends, and gives the address that it prints. */
export async function startCommand(args: string[], packageFolder = ROOT): Promise<string> {
  const server = spawn(process.execPath, [join(packageFolder, COMMAND), ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void server.kill());
  return addressIn(server.stdout);
}

/** The address that the command prints once it serves. */
export async function addressIn(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\/\/127\S+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error('The command ended without serving.');
}
