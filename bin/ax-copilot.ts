#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../package.json' with { type: 'json' };
import { messageOf } from '../src/agent/failure.ts';
import { copyApp } from './copy.ts';
import { checkPolicy } from './policy.ts';
import { serveApp } from './serve.ts';

/** Fixed, because the browser keeps sessions by origin. */
const PORT = '4817';
const APP = fileURLToPath(new URL('../dist', import.meta.url));

const USAGE = `AX Copilot: a coding and office agent that runs wholly in a browser tab.

  ax-copilot [--port ${PORT}] [--policy FILE]   Serves the app to this computer alone.
  ax-copilot copy FOLDER [--policy FILE]     Copies the app out for a static host, or updates a copy.
  ax-copilot check FILE                      Says what is wrong with a policy.
  ax-copilot --version`;

function portOf(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > 65_535)
    throw new Error(`The port must be a number from 1 to 65535, not "${text}".`);
  return Number(text);
}

async function run(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string' },
      policy: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const [verb, target, ...extra] = positionals;
  const { policy, port } = values;
  if (values.help || verb === 'help') return USAGE;
  if (values.version) return version;

  const hasTarget = target && extra.length === 0 && port === undefined;
  if (verb === 'check' && hasTarget && policy === undefined) {
    const warnings = await checkPolicy(target);
    if (warnings.length > 0) throw new Error(warnings.join('\n'));
    return `${target} is a valid policy.`;
  }
  if (verb !== undefined && !(verb === 'copy' && hasTarget)) throw new Error(USAGE);

  if (policy !== undefined) for (const warning of await checkPolicy(policy)) console.warn(warning);
  if (target) return copyApp(APP, target, policy);
  const address = await serveApp(APP, portOf(port ?? (process.env.PORT || PORT)), policy);
  return `AX Copilot ${version} is at ${address}\nOpen it in Chrome or Edge. Ctrl+C stops the server.`;
}

run().then(console.log, (error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
