import { childOf, upwardFrom } from '../file-names.ts';
import { isFile } from '../packages/manifests.ts';
import type { SyncFiles } from '../program.ts';

const NAMES = ['.venv', 'venv', 'env'];

async function entriesOf(files: SyncFiles, directory: string): Promise<string[]> {
  await files.load([directory]);
  if (files.stat(directory)?.kind !== 'directory') return [];
  return files.list(directory).map(({ name }) => childOf(directory, name));
}

/** An editable install names a directory by its path on the user's machine, which ends as it does in the project. */
async function editablesIn(files: SyncFiles, records: string[], project: string): Promise<string[]> {
  await files.load(records);
  const lines = records.flatMap((record) => new TextDecoder().decode(files.read(record)).trim().split(/\r?\n/));
  const places: string[] = [];
  for (const line of lines.filter((each) => /^(\/|\w:[\\/]|import __editable__)/.test(each))) {
    const parts = line.split(/[\\/]/).filter(Boolean);
    const endings = parts.map((_, start) => `${project}/${parts.slice(start).join('/')}`);
    await files.load(endings);
    // A project is often named as its package is, and it is the project that is meant.
    const fits = (path: string) => files.stat(path)?.kind === 'directory' && !isFile(files, `${path}/__init__.py`);
    places.push(endings.find(fits) ?? project);
  }
  return places;
}

/** What the nearest virtual environment adds to `sys.path`. */
export async function environmentPaths(files: SyncFiles, cwd: string): Promise<string[]> {
  for (const project of upwardFrom(cwd)) {
    const homes = NAMES.map((name) => childOf(project, name));
    await files.load(homes);
    const home = homes.find((each) => isFile(files, `${each}/pyvenv.cfg`));
    if (!home) continue;
    for (const library of [`${home}/Lib`, ...(await entriesOf(files, `${home}/lib`))]) {
      const site = `${library}/site-packages`;
      const entries = await entriesOf(files, site);
      const records = entries.filter((path) => path.endsWith('.pth'));
      if (entries.length > 0) return [site, ...(await editablesIn(files, records, project))];
    }
  }
  return [];
}
