import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { INSIDE } from './inside.ts';
import { LICENCE_FILE, type Notice } from './notice.ts';

const manifestOf = (directory: string) => JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));

function findPackage(name: string, from: string): string {
  const directory = join(from, 'node_modules', name);
  if (existsSync(directory)) return directory;
  if (dirname(from) === from) throw new Error(`${name} is shipped but not installed, so its licence cannot be read.`);
  return findPackage(name, dirname(from));
}

function noticeOf(directory: string): Notice {
  const { name, version, license, licenses } = manifestOf(directory);
  const inside = INSIDE[name];
  const files = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => entry.name);
  const declared = [license ?? licenses ?? []].flat().map((each) => each.type ?? each);
  return {
    name,
    version,
    licence: declared.join(' OR ') || 'none declared',
    source: `the npm package ${name}@${version}`,
    texts: [...files, ...(inside?.licenceFiles ?? [])].map((file) => readFileSync(join(directory, file), 'utf8')),
  };
}

/** A notice for each of these packages, and for what its makers built into it. */
export function packageNotices(directories: string[]): Notice[] {
  const all = new Set(directories);
  const inlining = new Set<string>();
  const addDependencies = (directory: string) => {
    if (inlining.has(directory)) return;
    inlining.add(directory);
    for (const name of Object.keys(manifestOf(directory).dependencies ?? {})) add(name, directory);
  };
  const add = (name: string, from: string) => {
    const directory = findPackage(name, from);
    all.add(directory);
    addDependencies(directory);
  };
  const works: Notice[] = [];
  for (const directory of directories) {
    const { name } = manifestOf(directory);
    for (const inlined of INSIDE[name]?.packages ?? []) add(inlined, directory);
    for (const [work, licence, source] of INSIDE[name]?.works ?? [])
      works.push({ name: work, version: `(in ${name})`, licence, source, texts: [] });
  }
  return [...[...all].map(noticeOf), ...works];
}
