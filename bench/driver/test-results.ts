// Native runners' own reports, in the form of ours, and how two lists of results differ.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { TestResult } from '../../src/agent/log/records.ts';
import { WHOLE_FILE } from '../../src/sandbox/testing/report.ts';

export type Judged = Omit<TestResult, 'message'>;

interface JestFile {
  name: string;
  status: string;
  assertionResults: { ancestorTitles: string[]; title: string; status: string }[];
}

/** Vitest's JSON has the same form. */
export function fromJest(json: string, folder: string): Judged[] {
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

/** Mocha joins a test's names with spaces, and prints its report after whatever the tests print. */
export function fromMocha(json: string, folder: string): Judged[] {
  const lists: Record<string, { file?: string; fullTitle: string }[]> = JSON.parse(
    json.slice(json.search(/^\{\s*"stats"/m)),
  );
  return (['passed', 'failed', 'skipped'] as const).flatMap((status) =>
    (lists[{ passed: 'passes', failed: 'failures', skipped: 'pending' }[status]] ?? []).map(({ file, fullTitle }) => ({
      file: file ? relative(folder, file) : '',
      name: fullTitle,
      status,
    })),
  );
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' };
const unescaped = (xml: string) =>
  xml.replace(/&(#?)(\w+);/g, (_, isCode, name) => (isCode ? String.fromCodePoint(name) : (ENTITIES[name] ?? '')));

export function fromJUnit(xml: string, folder: string): Judged[] {
  return [...xml.matchAll(/<testcase classname="([^"]*)" name="([^"]*)"[^>]*?(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, owner = '', name = '', inside = '']) => {
      // Dots separate both the directories and the classes.
      const parts = (owner || name).split('.');
      const fileAt = (index: number) => `${parts.slice(0, index + 1).join('/')}.py`;
      const last = parts.findIndex((_, index) => existsSync(join(folder, fileAt(index))));
      const status = /<(failure|error)\b/.test(inside) ? 'failed' : /<skipped\b/.test(inside) ? 'skipped' : 'passed';
      const names = [...parts.slice(last + 1), unescaped(name)];
      return { file: fileAt(last), name: owner ? names.join(' > ') : WHOLE_FILE, status };
    },
  );
}

/** Names may repeat, so each line of one side cancels one of the other. */
export function differences(app: Judged[], native: Judged[]): string[] {
  // Old versions of Mocha do not say which file a test is in.
  const hasFiles = native.some(({ file }) => file);
  const lines = (tests: Judged[]) =>
    tests.map(({ file, name, status }) => `${status}: ${hasFiles ? file : ''}: ${name.replaceAll(' > ', ' ').trim()}`);
  const unmatched = lines(native);
  const extra = lines(app).filter((line) => !unmatched.includes(line) || !unmatched.splice(unmatched.indexOf(line), 1));
  return [...extra.map((line) => `app     ${line}`), ...unmatched.map((line) => `native  ${line}`)];
}

export const passing = (tests: Judged[]) =>
  `${tests.filter(({ status }) => status === 'passed').length}/${tests.length}`;
