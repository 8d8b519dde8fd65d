// `node`, with the module `node:test` and the option `--test`.
import picomatch from 'picomatch';
import { absolutePath, isWithin, shortPath } from '../../agent/paths.ts';
import { type Invocation, parseInvocation, planMain, runMain } from '../node/node.ts';
import type { Process, Program } from '../program.ts';
import { findFiles } from './discover.ts';
import { createNodeTest } from './node-test.ts';
import { toRegExp } from './plan.ts';
import { WHOLE_FILE } from './report.ts';
import { TestRun } from './test-run.ts';

const PATTERNS = ['**/{test,test-*,*[._-]test}.{,c,m}{js,ts}', '**/test/**/*.{,c,m}{js,ts}'];

function nameFilter({ option }: Invocation): (names: string[]) => boolean {
  const regExps = (name: string) =>
    option(name).map((text) => toRegExp(...((/^\/(.*)\/([a-z]*)$/.exec(text)?.slice(1) ?? [text]) as [string])));
  const [wanted, unwanted] = [regExps('--test-name-pattern'), regExps('--test-skip-pattern')];
  const matches = (patterns: RegExp[], names: string[]) =>
    patterns.some((pattern) => [...names, names.join(' ')].some((name) => pattern.test(name)));
  return (names) => (wanted.length === 0 || matches(wanted, names)) && !matches(unwanted, names);
}

/** Runs one script. A script that `isTest` has its crash recorded, whether or not it uses node:test. */
async function runScript(host: Process, run: TestRun, invocation: Invocation, isTest: boolean) {
  const { option, dialect } = invocation;
  const { file, argv } = planMain(host, invocation);
  const options = {
    isWanted: nameFilter(invocation),
    honoursOnly: option('--test-only').length > 0,
    timeout: Number(option('--test-timeout')[0] ?? 0),
  };
  let tests: ReturnType<typeof createNodeTest> | undefined;
  const { exitCode, finished } = await run.inProcess(file, dialect, argv, async (fileRun) => {
    const { runtime } = fileRun;
    tests = undefined as typeof tests;
    runtime.loader.provided.set('node:test', () => {
      tests ??= createNodeTest(fileRun, options);
      return tests.module;
    });
    if (isTest) runtime.onUncaught = fileRun.fail;
    try {
      await runMain(runtime, invocation);
      await tests?.finish();
    } catch (error) {
      if (!tests && !isTest) throw error;
      fileRun.fail(error);
      await tests?.finish();
    }
    const code = await runtime.drain();
    await tests?.finish();
    fileRun.finish();
    return code;
  });
  if (!tests && !isTest) return { exitCode, hasTests: false };
  if (!finished) run.cutShort(file, exitCode);
  else if (exitCode !== 0)
    run.tests.push({
      file: shortPath(file),
      name: WHOLE_FILE,
      status: 'failed',
      message: `It set the exit code ${exitCode}.`,
    });
  return { exitCode, hasTests: true };
}

async function runTestFiles(host: Process, run: TestRun, invocation: Invocation): Promise<number> {
  const { cwd, files } = host;
  const isUsual = picomatch(PATTERNS);
  const isUsualFile = (path: string) => isUsual(path.slice(cwd.length + 1));
  const wanted = invocation.operands.map((word) => absolutePath(word, cwd));
  const matches = picomatch(wanted);
  const isChosen = (path: string) =>
    wanted.length === 0
      ? isUsualFile(path)
      : wanted.includes(path) ||
        matches(path) ||
        (isUsualFile(path) && wanted.some((directory) => isWithin(path, directory)));
  const roots = new Set([
    cwd,
    ...wanted.filter((path) => !isWithin(path, cwd)).map((path) => absolutePath('..', picomatch.scan(path).base)),
  ]);
  const found = (
    await Promise.all([...roots].map((root) => findFiles(files, root, (path) => isUsualFile(path) || isChosen(path))))
  ).flat();
  const chosen = [...new Set(found.filter(isChosen))];
  run.filtered ||= !found.every(isChosen);
  await files.load(chosen);
  for (const file of chosen) {
    const before = run.tests.length;
    await runScript(host, run, { ...invocation, operands: [file] }, true);
    // Node counts such a file as a test that passed. That would make an emptied test file look like evidence.
    if (run.tests.length === before)
      run.tests.push({ file: shortPath(file), name: '(it ran, but declares no tests)', status: 'skipped' });
  }
  if (chosen.length === 0)
    run.notes.push(
      `No test files found. They must match ${(wanted.length > 0 ? invocation.operands : PATTERNS).join(' or ')}`,
    );
  return run.conclude() || (chosen.length === 0 ? 1 : 0);
}

export const node: Program = async (host) => {
  const invocation = parseInvocation(host.argv);
  const run = new TestRun(host, 'node:test');
  run.filtered = invocation.option('--test-name-pattern', '--test-skip-pattern', '--test-only').length > 0;
  if (invocation.option('--test').length > 0) return runTestFiles(host, run, invocation);
  const { exitCode, hasTests } = await runScript(host, run, invocation, false);
  run.filtered = true;
  return hasTests ? run.conclude() : exitCode;
};
