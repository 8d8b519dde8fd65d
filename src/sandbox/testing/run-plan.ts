import { shortPath } from '../../agent/paths.ts';
import { decodeSource } from '../node/modules/compile.ts';
import type { Dialect } from '../node/modules/resolve.ts';
import type { Process } from '../program.ts';
import type { Declarations } from './declare.ts';
import { findFiles } from './discover.ts';
import { type Environment, openEnvironment } from './dom.ts';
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

/** A configuration, or one of those that it lists under `projects`. */
export interface Project {
  plan: Plan;
  /** Defines the framework's globals and modules. */
  install(run: FileRun): Promise<Installed>;
}

/** A comment in the file may name its own. */
function environmentOf({ runtime, file }: FileRun, plan: Plan): Environment {
  const source = decodeSource(runtime.host.files.read(file));
  const name = /@(?:jest|vitest)-environment\s+([\w@/.-]+)/.exec(source)?.[1] ?? plan.environment;
  const options = /@(?:jest|vitest)-environment-options\s+(\{.*\})/.exec(source)?.[1];
  return { name, options: { ...plan.environmentOptions(name), ...JSON.parse(options ?? '{}') } };
}

async function runFile(fileRun: FileRun, run: TestRun, { plan, install }: Project): Promise<void> {
  const { runtime, file } = fileRun;
  const { loader } = runtime;
  await openEnvironment(runtime, environmentOf(fileRun, plan), plan.root);
  // Tests get their own copy of any module that the environment has loaded.
  loader.cache = Object.create(null);
  loader.resolver.alias = plan.alias;
  loader.resolver.roots = plan.moduleRoots;
  runtime.process.env.NODE_ENV ??= 'test';
  const { declarations, semantics, snapshots, settle } = await install(fileRun);
  const executor = new Executor(semantics, (names) => plan.namePattern?.test(names.join(' ')) ?? true, fileRun.record);
  runtime.onUncaught = (error) => executor.interrupt(error) || fileRun.fail(error);
  const load = async () => {
    await runtime.loop.hold(loader.prefetchFiles([file]));
    for (const specifier of plan.setupFiles) await loader.import(specifier, `${plan.root}/[setup]`);
    for (const specifier of plan.serializers)
      snapshots.addSerializer((await loader.import(specifier, `${plan.root}/[setup]`)).default);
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
export async function runProjects(host: Process, run: TestRun, dialect: Dialect, projects: Project[]): Promise<number> {
  const found: { file: string; project: Project }[] = [];
  for (const project of projects)
    for (const file of await findFiles(host.files, project.plan.root, project.plan.isTestFile))
      found.push({ file, project });
  const chosen = found.filter(({ file, project }) => project.plan.isChosen(file));
  const plans = projects.map(({ plan }) => plan);
  run.filtered ||= chosen.length < found.length || plans.some(({ namePattern }) => namePattern);
  await host.files.load(chosen.map(({ file }) => file));
  for (const { file, project } of chosen) {
    if (project.plan.bail && run.hasFailures) {
      run.complete = false;
      break;
    }
    const { exitCode, finished } = await run.inProcess(file, dialect, [host.argv[0] ?? ''], async (fileRun) => {
      await runFile(fileRun, run, project).catch(fileRun.fail);
      fileRun.finish();
      return 0;
    });
    if (!finished) run.cutShort(file, exitCode);
  }
  const patterns = new Set(plans.flatMap((plan) => plan.patterns));
  const some = found.slice(0, 20).map(({ file }) => shortPath(file));
  if (found.length === 0) run.notes.push(`No test files found. They must match ${[...patterns].join(' or ')}`);
  else if (chosen.length === 0) run.notes.push(`No test file matches the arguments. There are: ${some.join(', ')}`);
  return run.conclude() || (chosen.length === 0 && !plans.some((plan) => plan.passWithNoTests) ? 1 : 0);
}
