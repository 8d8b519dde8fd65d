import { ancestorsOf, extensionOf, nameOf, parentOf } from '../../agent/paths.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { readSkill, SKILL_FILE } from '../../agent/skills/skill.ts';
import { unpack } from '../../workspace/archive.ts';
import { decodeText } from '../../workspace/text.ts';
import type { SkillPackage } from './stored.ts';

export interface ChosenFile {
  path: string;
  file: Blob;
}

const LITTER = /(^|\/)(\.git|node_modules|__pycache__)\/|\/$/;

/** Every skill among the chosen files, at any depth. A ZIP is opened unless it is one of a chosen folder's files. */
export async function packagesIn(chosen: ChosenFile[], legacyEncoding: string): Promise<SkillPackage[]> {
  const entries = new Map<string, () => Promise<Bytes>>();
  for (const { path, file } of chosen) {
    const read = async () => new Uint8Array(await file.arrayBuffer());
    if (parentOf(path) || !['zip', 'skill'].includes(extensionOf(path))) entries.set(path, read);
    else
      for (const [inner, bytes] of unpack(await read(), legacyEncoding))
        entries.set(`${path.replace(/\.\w+$/, '')}/${inner}`, async () => bytes);
  }
  const wanted = [...entries].filter(([path]) => !LITTER.test(path));
  const isMain = (path: string) => nameOf(path).toLowerCase() === SKILL_FILE.toLowerCase();
  const byDirectory = new Map<string, SkillPackage>();
  for (const [path, read] of wanted.filter(([path]) => isMain(path))) {
    const text = decodeText(await read(), legacyEncoding) ?? '';
    const { name } = await readSkill(text, nameOf(parentOf(path)) || 'skill');
    byDirectory.set(parentOf(path), { name, text, files: new Map() });
  }
  for (const [path, read] of wanted.filter(([path]) => !isMain(path))) {
    const home = ['', ...ancestorsOf(path)].findLast((directory) => byDirectory.has(directory));
    if (home !== undefined) byDirectory.get(home)?.files.set(path.slice(home ? home.length + 1 : 0), await read());
  }
  // A repository often holds one skill twice, for different agents. The one nearest the top is kept.
  const deepestFirst = [...byDirectory].sort(([one], [other]) => other.length - one.length);
  return [...new Map(deepestFirst.map(([, skill]) => [skill.name, skill])).values()];
}
