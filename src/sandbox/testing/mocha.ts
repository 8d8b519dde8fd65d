// The folder's own Mocha, with a reporter that keeps our records.
import { absolutePath } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import { UsageError } from '../node/errors.ts';
import { TYPESCRIPT_LOADER } from '../node/node.ts';
import { type Manifest, readJson } from '../packages/manifests.ts';
import type { Program } from '../program.ts';
import { findFiles } from './discover.ts';
import { ModuleMocks } from './module-mocks.ts';
import { type FileRun, TestRun } from './test-run.ts';

interface Runnable {
  type: 'test' | 'hook';
  file?: string;
  parent?: { file?: string };
  titlePath(): string[];
}

interface Runner {
  total: number;
  on(event: string, listener: (runnable: Runnable, error: unknown) => void): void;
}

interface Mocha {
  prototype: { reporter(reporter: unknown): unknown };
}

/** Last, so that they win. The reporter is named only to keep the project's own from being loaded. */
const OPTIONS = ['--reporter', 'dot', '--no-parallel', '--no-watch'];
const LIKELY_TEST = /(\/(tests?|specs?)\/.*|[._-](test|spec))\.[cm]?[jt]sx?$|\/\.mocharc/;

function watch(runner: Runner, { runtime, file, record, finish }: FileRun, run: TestRun): void {
  let seen = 0;
  const note = (status: 'passed' | 'failed' | 'skipped') => (runnable: Runnable, error: unknown) => {
    if (runnable.type === 'test') seen++;
    const errors = status === 'failed' ? [error] : [];
    record({ names: runnable.titlePath(), status, errors }, runnable.file ?? runnable.parent?.file ?? file);
  };
  runner.on('pass', note('passed'));
  runner.on('fail', note('failed'));
  runner.on('pending', note('skipped'));
  runner.on('end', () => {
    if (seen < runner.total) run.notes.push(`Mocha stopped short of ${runner.total - seen} tests.`);
    run.complete = seen >= runner.total;
    finish();
    // A timer that a test left running would keep Mocha waiting for ever.
    runtime.loop.timers.setImmediate(() => runtime.exit(0));
  });
}

async function runMocha(fileRun: FileRun, run: TestRun): Promise<number> {
  const { runtime, file } = fileRun;
  const { loader, loop, host } = runtime;
  const manifest = await loader.locate('mocha/package.json', file);
  if (!manifest)
    throw new UsageError("It is not in the folder's node_modules. Ask the user to install the project's packages.");
  const bins: Record<string, string> = Object(readJson<Manifest>(host.files, manifest)?.bin);
  const entry = absolutePath(bins._mocha ?? bins.mocha ?? '', parentOf(manifest));
  const likely = await loop.hold(findFiles(host.files, host.cwd, (path) => LIKELY_TEST.test(path)));
  await loop.hold(loader.prefetchFiles([entry, parentOf(manifest), ...likely]));
  loader.ignored = TYPESCRIPT_LOADER;
  loader.substitute = (_id, specifier) =>
    TYPESCRIPT_LOADER.test(specifier) ? ModuleMocks.made(() => ({ register() {} })) : undefined;
  // It would be written into `node_modules`, as a change to the folder.
  runtime.process.env.BABEL_DISABLE_CACHE = '1';
  fileRun.detail = (error) => {
    const { showDiff, actual, expected } = Object(error);
    return showDiff ? `Expected: ${runtime.inspect(expected)}\nReceived: ${runtime.inspect(actual)}` : '';
  };
  const exported = Object(loader.require('mocha', file));
  const { prototype }: Mocha = exported.prototype ? exported : exported.default;
  const { reporter } = prototype;
  prototype.reporter = function () {
    return reporter.call(
      this,
      class {
        constructor(runner: Runner, { grep, fgrep }: { grep?: unknown; fgrep?: unknown }) {
          run.filtered =
            Boolean(grep ?? fgrep) || host.argv.some((arg) => likely.includes(absolutePath(arg, host.cwd)));
          watch(runner, fileRun, run);
        }
      },
    );
  };
  await loader.runMain(entry);
  return runtime.drain();
}

export const mocha: Program = async (host) => {
  const run = new TestRun(host, 'mocha');
  const args = host.argv.slice(1);
  const file = absolutePath('package.json', host.cwd);
  const { exitCode, finished } = await run.inProcess(file, 'node', ['mocha', ...args, ...OPTIONS], (fileRun) =>
    runMocha(fileRun, run),
  );
  if (args.some((arg) => /^(-[hV]|--help|--version)$/.test(arg))) return exitCode;
  if (!finished) {
    run.complete = false;
    run.notes.push(`Mocha ended with code ${exitCode} before its tests were done.`);
  }
  return run.conclude() || (run.tests.length === 0 ? 1 : 0);
};
