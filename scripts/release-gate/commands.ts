import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';

export interface Ending {
  /** Empty if it exited with 0. */
  problems: string[];
  /** What it wrote to stderr. */
  complaints: string;
}

const OPTIONS = { stdio: ['ignore', 'inherit', 'pipe'] as ['ignore', 'inherit', 'pipe'] };

async function ending(name: string, child: ChildProcess): Promise<Ending> {
  let written = '';
  child.stderr?.setEncoding('utf8').on('data', (text) => {
    written += text;
    process.stderr.write(text);
  });
  const [code, signal] = await once(child, 'close');
  return {
    problems: code === 0 ? [] : [`${name} ended with ${signal ?? `exit code ${code}`}.`],
    complaints: stripVTControlCharacters(written).trim(),
  };
}

/** Through the shell, because on Windows npm is a batch file. `--silent` keeps npm's own notices out of stderr. */
export const npmRun = (script: string): Promise<Ending> =>
  ending(`npm run ${script}`, spawn(`npm run --silent ${script}`, { ...OPTIONS, shell: true }));

/** With no shell, so the arguments need no quoting on any system. */
export const vitest = (args: string[]): Promise<Ending> =>
  ending('Vitest', spawn(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...args], OPTIONS));
