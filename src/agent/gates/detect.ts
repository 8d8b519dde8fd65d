import { z } from 'zod';
import type { Agent } from '../agent.ts';
import { ancestorsOf, childOf, WORKSPACE } from '../paths.ts';
import type { Layer } from '../ports/files.ts';
import { shellWord } from '../shell-word.ts';
import { isPython, isScript, kindOf } from './file-kinds.ts';

const Manifest = z.object({ scripts: z.record(z.string(), z.string()).catch({}) }).catch({ scripts: {} });
const TYPE_SCRIPTS = ['typecheck', 'type-check', 'check-types', 'types'];

/** The checks that bear on these paths: those in the settings, else those that the project shows it has. */
export async function detectChecks(agent: Agent, layer: Layer, paths: string[]): Promise<string[]> {
  if (agent.settings.checks.length) return agent.settings.checks;
  const others = paths.filter((path) => !isPython(path));
  const forScripts =
    others.length || !paths.length ? await scriptChecks(agent, layer, others.length ? others : ['']) : [];
  const mayConcernPython = !paths.length || paths.some((path) => !isScript(path));
  const hasPythonTests =
    mayConcernPython && (await testFiles(layer)).some((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path));
  return [...forScripts, ...(hasPythonTests ? ['python3 -m pytest -q'] : [])];
}

const testFiles = async (layer: Layer) => (await layer.walk(WORKSPACE)).filter((path) => kindOf(path) === 'test');

async function scriptChecks(agent: Agent, layer: Layer, paths: string[]): Promise<string[]> {
  const directories = [...new Set(paths.flatMap((path) => ['', ...ancestorsOf(path)]))].filter(
    (path) => !path.includes('node_modules'),
  );
  const scripts = new Map(
    await Promise.all(
      directories.map(async (directory) => [directory, await scriptsIn(agent, layer, directory)] as const),
    ),
  );
  const hasTests = (directory: string) => !/^$|no test specified/.test(scripts.get(directory)?.test ?? '');
  const homes = new Set(paths.map((path) => ['', ...ancestorsOf(path)].findLast(hasTests) ?? ''));
  const checks: string[] = [];
  for (const home of homes) {
    const own = scripts.get(home) ?? {};
    const typeScript = TYPE_SCRIPTS.find((name) => /\btsc\b/.test(own[name] ?? ''));
    const typed = paths.some((path) => /\.[cm]?tsx?$/.test(path)) && (await layer.stat(childOf(home, 'tsconfig.json')));
    const tests = hasTests(home) ? 'npm test' : await runnerFor(agent, layer);
    const types = typed && (typeScript ? `npm run ${typeScript}` : 'npx tsc --noEmit');
    for (const command of [tests, types])
      if (command) checks.push(home ? `cd ${shellWord(home)} && ${command}` : command);
  }
  return checks;
}

async function scriptsIn(agent: Agent, layer: Layer, directory: string): Promise<Record<string, string>> {
  try {
    return Manifest.parse(JSON.parse((await agent.readText(childOf(directory, 'package.json'), layer)) ?? '{}'))
      .scripts;
  } catch {
    // The gate names a manifest that does not parse among the changed files.
    return {};
  }
}

/** With no test script, the tests' own imports say what runs them. */
async function runnerFor(agent: Agent, layer: Layer): Promise<string | undefined> {
  const scripts = (await testFiles(layer)).filter(isScript);
  const first = scripts.find((path) => /[._-](test|spec)\./.test(path)) ?? scripts[0];
  if (!first) return undefined;
  const text = (await agent.readText(first, layer)) ?? '';
  return /['"]node:test['"]/.test(text) ? 'node --test' : /['"]vitest['"]/.test(text) ? 'npx vitest run' : 'npx jest';
}
