import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { TestResult } from '../../src/agent/log/records.ts';
import { WHOLE_FILE } from '../../src/sandbox/testing/report.ts';
import { diskFolder } from '../../test/driver/disk.ts';
import type { Exercise, Files } from './exercise.ts';

export type Judged = Omit<TestResult, 'message'>;

interface JestFile {
  name: string;
  status: string;
  assertionResults: { ancestorTitles: string[]; title: string; status: string }[];
}

function fromJest(json: string, folder: string): Judged[] {
  return (JSON.parse(json).testResults as JestFile[]).flatMap(({ name, status, assertionResults }): Judged[] => {
    const file = relative(folder, name);
    if (assertionResults.length === 0 && status === 'failed') return [{ file, name: WHOLE_FILE, status }];
    return assertionResults.map((test) => ({
      file,
      name: [...test.ancestorTitles, test.title].join(' > '),
      status: test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped',
    }));
  });
}

function fromJUnit(xml: string): Judged[] {
  return [...xml.matchAll(/<testcase classname="([^"]*)" name="([^"]*)"[^>]*?(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, owner = '', name = '', inside = '']) => {
      const [module, ...classes] = (owner || name).split('.');
      const status = /<(failure|error)\b/.test(inside) ? 'failed' : /<skipped\b/.test(inside) ? 'skipped' : 'passed';
      return { file: `${module}.py`, name: owner ? [...classes, name].join(' > ') : WHOLE_FILE, status };
    },
  );
}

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
      language === 'python' ? fromJUnit(folder.text('report')) : fromJest(folder.text('report'), folder.path);
    // A time-out may say more of the machine's load than of the code.
    if (!folder.text('report').includes('Exceeded timeout')) writeFileSync(kept, JSON.stringify(judged));
    return judged;
  } finally {
    rmSync(folder.path, { recursive: true });
  }
}
