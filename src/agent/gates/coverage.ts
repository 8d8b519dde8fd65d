import type { Agent } from '../agent.ts';
import type { Receipt, Report } from '../log/records.ts';
import { nameOf, parentOf, WORKSPACE } from '../paths.ts';
import { isPython, isScript, kindOf } from './file-kinds.ts';

type Changed = Receipt['files'][number];

/** A line at the margin that starts anything but an import or a type. */
const RUNS = /^(?![\s})\]>|&]|$|\/[/*]|import\b|(export )?(declare|interface|type)\b)/m;

const loadedBy = (reports: Report[]) =>
  new Set(reports.flatMap(({ loaded }) => loaded.map((path) => path.normalize())));

/** The changed files of which these reports say nothing. */
export async function findUncovered(agent: Agent, files: Changed[], reports: Report[]): Promise<Changed[]> {
  if (!reports.length) return files;
  // A report from outside the tab does not say what it loaded.
  if (reports.some(({ runner }) => runner === 'junit' || runner === 'trx')) return [];
  const tests = reports.filter(({ kind }) => kind === 'tests');
  const checked = loadedBy(reports);
  const tested = tests.length ? loadedBy(tests) : checked;
  const removed = files.filter(({ path, after }) => after === null && kindOf(path) === 'code');
  const imports = removed.length ? await namesImported(agent, checked) : new Set();

  const isCovered = async ({ path, after }: Changed) => {
    if (after === null) return kindOf(path) !== 'code' || !imports.has(moduleName(path));
    if (kindOf(path) === 'test-setup' || path.endsWith('.snap') || tested.has(path.normalize())) return true;
    // Types say nothing of behaviour, so they cover a file only where there is nothing else to say.
    return (
      checked.has(path.normalize()) && (/\.d\.[cm]?ts$/.test(path) || !RUNS.test((await agent.readText(path)) ?? 'x'))
    );
  };
  const covered = await Promise.all(files.map(isCovered));
  return files.filter((_, index) => !covered[index]);
}

function moduleName(path: string): string {
  const name = nameOf(path).replace(/(?<=.)\.\w+$/, '');
  return (name === 'index' || name === '__init__' ? nameOf(parentOf(path)) : name).normalize();
}

/** The last names in the imports of the files that no check loaded. A name too many costs only a `verified`. */
async function namesImported(agent: Agent, checked: Set<string>): Promise<Set<string>> {
  const layer = agent.openLayer();
  const unchecked = (await layer.walk(WORKSPACE)).filter(
    (path) => (isScript(path) || isPython(path)) && !checked.has(path.normalize()),
  );
  const names = new Set<string>();
  for await (const { path, text = '' } of layer.texts(unchecked, [['import'], ['from'], ['require']])) {
    const found = isPython(path)
      ? text.match(/^ *(from|import) .*/gm)?.flatMap((line) => line.split(/[\s.,()]+/))
      : text.match(/(?<=\b(from|import|require)[ (]{0,2}['"])[^'"\n]*\/[^'"\n]*/g)?.map(moduleName);
    for (const name of found ?? []) names.add(name);
  }
  return names;
}
