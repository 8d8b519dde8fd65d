import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { WHOLE_FILE } from '../../src/sandbox/testing/report.ts';
import { diskFolder } from '../../test/driver/disk.ts';
import { fromJest, fromJUnit, type Judged } from '../driver/test-results.ts';
import type { Exercise, Files } from './exercise.ts';

/**
 * Runs an exercise's tests with native Jest or pytest. `tools` is a folder with `node_modules` (Jest and the
 * exercises' Babel preset) or `.venv` (pytest). Results are kept there by content, so each is worked out once.
 * A run that outlasts `timeoutMs` or crashes is one failed test.
 */
export async function judgeNatively(
  tools: string,
  { language }: Exercise,
  files: Files,
  timeoutMs = 300_000,
): Promise<Judged[]> {
  const results = resolve(tools, 'results');
  const kept = join(results, `${createHash('sha256').update(JSON.stringify(files)).digest('hex')}.json`);
  if (existsSync(kept)) return JSON.parse(readFileSync(kept, 'utf8'));
  const runner = resolve(tools, language === 'python' ? '.venv/bin/pytest' : 'node_modules/.bin/jest');
  if (!existsSync(runner))
    throw new Error(`${runner} is missing. See docs/runtimes.md for how to set up the tools folder.`);
  mkdirSync(results, { recursive: true });
  // Inside the tools folder, so that the exercise finds its node_modules.
  const folder = diskFolder(mkdtempSync(resolve(tools, 'run-')), files);
  try {
    const args = language === 'python' ? ['--junitxml=report'] : ['--json', '--outputFile=report', '--runInBand'];
    const options = { cwd: folder.path, timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: 2 ** 28 } as const;
    await new Promise((done) => execFile(runner, args, options, done));
    if (!folder.has('report')) return [{ file: '', name: WHOLE_FILE, status: 'failed' }];
    const judged =
      language === 'python'
        ? fromJUnit(folder.text('report'), folder.path)
        : fromJest(folder.text('report'), folder.path);
    // A time-out may say more of the machine's load than of the code.
    if (!folder.text('report').includes('Exceeded timeout')) writeFileSync(kept, JSON.stringify(judged));
    return judged;
  } finally {
    rmSync(folder.path, { recursive: true });
  }
}
