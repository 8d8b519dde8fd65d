import { z } from 'zod';
import type { Agent } from '../agent.ts';
import { ancestorsOf, childOf, nameOf, parentOf, WORKSPACE } from '../paths.ts';
import type { Layer } from '../ports/files.ts';
import { shellWord } from '../shell-word.ts';
import { isPython, isScript, kindOf } from './file-kinds.ts';

const Names = z.record(z.string(), z.string()).catch({});
const Manifest = z.object({
  name: z.string().catch(''),
  scripts: Names,
  dependencies: Names,
  devDependencies: Names,
  peerDependencies: Names,
});
type Manifest = z.infer<typeof Manifest>;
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

/** The tests of the folder's other packages that name a changed one among their dependencies. */
export async function checksOfDependents(agent: Agent, paths: string[]): Promise<string[]> {
  if (agent.settings.checks.length || !paths.length) return [];
  const layer = agent.openLayer();
  const homes = (await layer.walk(WORKSPACE))
    .filter((path) => nameOf(path) === 'package.json' && !path.includes('node_modules'))
    .map(parentOf);
  const manifests = await manifestsIn(agent, layer, homes);
  const changed = new Set(
    paths.map((path) => manifests.get(ancestorsOf(path).findLast((home) => manifests.has(home)) ?? '')?.name),
  );
  return [...manifests].flatMap(([home, manifest]) => {
    const needs = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies, ...manifest.peerDependencies });
    return hasTests(manifest) && needs.some((name) => changed.has(name)) ? within(home, 'npm test') : [];
  });
}

const hasTests = (manifest?: Manifest) => !/^$|no test specified/.test(manifest?.scripts.test ?? '');
const within = (home: string, command: string) => (home ? `cd ${shellWord(home)} && ${command}` : command);
const testFiles = async (layer: Layer) => (await layer.walk(WORKSPACE)).filter((path) => kindOf(path) === 'test');

async function scriptChecks(agent: Agent, layer: Layer, paths: string[]): Promise<string[]> {
  const directories = [...new Set(paths.flatMap((path) => ['', ...ancestorsOf(path)]))].filter(
    (path) => !path.includes('node_modules'),
  );
  const manifests = await manifestsIn(agent, layer, directories);
  const isHome = (directory: string) => hasTests(manifests.get(directory));
  const homes = new Set(paths.map((path) => ancestorsOf(path).findLast(isHome) ?? ''));
  const typed = paths.some((path) => /\.[cm]?tsx?$|(^|\/)tsconfig[^/]*\.json$/.test(path));
  const checks: string[] = [];
  for (const home of homes) {
    const tests = isHome(home) ? 'npm test' : await runnerFor(agent, layer);
    const config = typed ? await agent.readText(childOf(home, 'tsconfig.json'), layer) : undefined;
    const types = config !== undefined && typeCheckFor(config, manifests.get(home)?.scripts);
    for (const command of [tests, types]) if (command) checks.push(within(home, command));
  }
  return checks;
}

function typeCheckFor(config: string, scripts: Manifest['scripts'] = {}): string {
  const script = TYPE_SCRIPTS.find((name) => /\btsc\b/.test(scripts[name] ?? ''));
  if (script) return `npm run ${script}`;
  // A configuration that only lists others, as Vite's templates have it, checks nothing without `-b`.
  return /"references"/.test(config) && /"(files|include)":\s*\[\s*\]/.test(config) ? 'npx tsc -b' : 'npx tsc --noEmit';
}

async function manifestsIn(agent: Agent, layer: Layer, directories: string[]): Promise<Map<string, Manifest>> {
  const manifests = new Map<string, Manifest>();
  for (const directory of directories) {
    const text = await agent.readText(childOf(directory, 'package.json'), layer);
    try {
      if (text) manifests.set(directory, Manifest.parse(JSON.parse(text)));
    } catch {
      // The gate names a manifest that does not parse among the changed files.
    }
  }
  return manifests;
}

/** With no test script, the tests' own imports say what runs them. */
async function runnerFor(agent: Agent, layer: Layer): Promise<string | undefined> {
  const scripts = (await testFiles(layer)).filter(isScript);
  const first = scripts.find((path) => /[._-](test|spec)\./.test(path)) ?? scripts[0];
  if (!first) return undefined;
  const text = (await agent.readText(first, layer)) ?? '';
  return /['"]node:test['"]/.test(text) ? 'node --test' : /['"]vitest['"]/.test(text) ? 'npx vitest run' : 'npx jest';
}
