import { shortPath } from '../../agent/paths.ts';
import { unavailable } from '../node/errors.ts';
import { decodeSource } from '../node/modules/compile.ts';
import type { Dialect } from '../node/modules/resolve.ts';
import type { Process } from '../program.ts';
import type { Declarations } from './declare.ts';
import { findFiles } from './discover.ts';
import { Executor, type Semantics } from './execute.ts';
import type { Plan } from './plan.ts';
import type { Snapshots } from './snapshots.ts';
import type { FileRun, TestRun } from './test-run.ts';
import { applyOnly, testsIn } from './tree.ts';

/** Jest's or Vitest's side of one test file. */
export interface Installed {
  declarations: Declarations;
  semantics: Semantics;
  snapshots: Snapshots;
  /** Once the last test is done. */
  settle?(): Promise<unknown>;
}

interface Framework {
  dialect: Dialect;
  /** Defines the framework's globals and modules. */
  install(run: FileRun): Promise<Installed>;
}

function checkEnvironment({ runtime, file }: FileRun, plan: Plan): void {
  const source = decodeSource(runtime.host.files.read(file));
  const environment = /@(?:jest|vitest)-environment\s+([\w@/.-]+)/.exec(source)?.[1] ?? plan.environment;
  if (!/^(jest-environment-)?node$/.test(environment))
    throw unavailable(
      `The test environment "${environment}"`,
      'Tests that need a DOM cannot run here. Test the logic in the "node" environment, or tell the user to run them.',
    );
}

async function runFile(fileRun: FileRun, run: TestRun, plan: Plan, framework: Framework): Promise<void> {
  const { runtime, file } = fileRun;
  const { loader } = runtime;
  loader.resolver.alias = plan.alias;
  loader.resolver.roots = plan.moduleRoots;
  runtime.process.env.NODE_ENV ??= 'test';
  const { declarations, semantics, snapshots, settle } = await framework.install(fileRun);
  const executor = new Executor(semantics, (names) => plan.namePattern?.test(names.join(' ')) ?? true, fileRun.record);
  runtime.onUncaught = (error) => executor.interrupt(error) || fileRun.fail(error);
  const load = async () => {
    await runtime.loop.hold(loader.prefetchFiles([file]));
    checkEnvironment(fileRun, plan);
    for (const specifier of plan.setupFiles) await loader.import(specifier, `${plan.root}/[setup]`);
    await loader.runMain(file);
    await declarations.collect();
  };
  if (!(await runtime.loop.outlasts(load()))) throw new Error('A top-level await in this file never settled.');
  if (testsIn(declarations.root).length === 0) {
    if (plan.passWithNoTests) return;
    throw new Error('This file declares no tests.');
  }
  applyOnly(declarations.root);
  await executor.run(declarations.root);
  await settle?.();
  const written = snapshots.save();
  if (written > 0)
    run.notes.push(`Wrote ${written} ${written === 1 ? 'snapshot' : 'snapshots'} for ${shortPath(file)}.`);
}

/** Runs each test file in a process of its own. */
export async function runPlan(host: Process, run: TestRun, plan: Plan, framework: Framework): Promise<number> {
  const found = await findFiles(host.files, plan.root, plan.isTestFile);
  const chosen = found.filter(plan.isChosen);
  run.filtered ||= chosen.length < found.length || plan.namePattern !== undefined;
  await host.files.load(chosen);
  for (const file of chosen) {
    if (plan.bail && run.hasFailures) {
      run.complete = false;
      break;
    }
    const { exitCode, finished } = await run.inProcess(
      file,
      framework.dialect,
      [host.argv[0] ?? ''],
      async (fileRun) => {
        await runFile(fileRun, run, plan, framework).catch(fileRun.fail);
        fileRun.finish();
        return 0;
      },
    );
    if (!finished) run.cutShort(file, exitCode);
  }
  if (found.length === 0) run.notes.push(`No test files found. They must match ${plan.patterns.join(' or ')}`);
  else if (chosen.length === 0)
    run.notes.push(`No test file matches the arguments. There are: ${found.slice(0, 20).map(shortPath).join(', ')}`);
  return run.conclude() || (chosen.length === 0 && !plan.passWithNoTests ? 1 : 0);
}
