import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const PACKAGES = '@anthropic-ai/claude-code opencode-ai @mariozechner/pi-coding-agent jest@30 vitest@4.1';

/** The folder outside the project where the programs that we are measured against are installed. */
export function toolsFolder(): string {
  const folder = process.env.BENCH_TOOLS;
  if (folder && existsSync(join(folder, 'node_modules'))) return resolve(folder);
  throw new Error(`Set BENCH_TOOLS to a folder outside the project in which you have run: npm install ${PACKAGES}`);
}

export const versionOf = (name: string): string =>
  JSON.parse(readFileSync(join(toolsFolder(), 'node_modules', name, 'package.json'), 'utf8')).version;
