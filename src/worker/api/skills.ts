import { findSkills, type SkillState, subprojectsOf } from '../../agent/skills/find.ts';
import { readSkill, type Skill, type SkillProblem } from '../../agent/skills/skill.ts';
import { memoryBlobs, ownLayer } from '../../workspace/own-layer.ts';
import { decodeText } from '../../workspace/text.ts';
import type { Services } from '../services.ts';
import type { ChosenFile } from '../skills/import.ts';
import { installedSkills, isStored, storeSkills } from '../skills/stored.ts';

export type SkillInfo = Omit<Skill, 'open'> & { state: SkillState };
type SkillPlace = Pick<Skill, 'source' | 'id'> & { workspace?: string };

export interface SkillApi {
  /** Every skill, with a folder's if one is given. `/name` starts one that is `ready` and `forUser`. */
  skills(workspace?: string): Promise<SkillInfo[]>;
  /** Its `SKILL.md`, and the paths of the files that it brings. */
  openSkill(place: SkillPlace): Promise<{ text: string; files: string[] }>;
  /**
   * Saves a new skill, or an edit of the text that was `opened`. A folder's skill is saved in place, and a built-in one
   * as the user's copy. Returns what stood in the way: nothing is saved unless that is empty.
   */
  saveSkill(text: string, from?: SkillPlace & { opened: string }): Promise<SkillProblem[]>;
  removeSkill(id: string): Promise<void>;
  /** Adds the skills in a folder's files or in ZIPs. Those whose names are `taken` are left out, unless `replace`. */
  importSkills(files: ChosenFile[], options?: { replace?: boolean }): Promise<{ added: string[]; taken: string[] }>;
}

export function skillApi(services: Pick<Services, 'db' | 'folders' | 'settings' | 'notify'>): SkillApi {
  const { db, folders, settings, notify } = services;
  const changed = () => notify({ type: 'changed', what: 'skills' });

  async function all(workspace?: string) {
    const { disabledSkills, legacyEncoding } = (await settings.resolve(workspace)).settings;
    const installed = await installedSkills(db);
    if (!workspace) return findSkills(installed, disabledSkills);
    const layer = ownLayer(await folders.open(workspace));
    const readText = (path: string) =>
      layer.read(path).then(
        (bytes) => decodeText(bytes, legacyEncoding),
        () => undefined,
      );
    return findSkills(installed, disabledSkills, { layer, readText }, await subprojectsOf(layer));
  }

  async function open({ source, id, workspace }: SkillPlace) {
    const skills = await all(source === 'folder' ? workspace : undefined);
    const skill = skills.find((each) => each.source === source && each.id === id);
    if (!skill) throw new Error(`The skill ${id} is no longer there.`);
    return { name: skill.name, ...(await skill.open()) };
  }

  async function saveInFolder(workspace: string, path: string, text: string) {
    const [folder, blobs] = [await folders.open(workspace), memoryBlobs()];
    const layer = ownLayer(folder, { blobs });
    await layer.write(path, new TextEncoder().encode(text));
    await folder.apply(await layer.changes(), blobs, { recovering: false });
  }

  return {
    skills: async (workspace) => (await all(workspace)).map(({ open: _, ...info }) => info),
    async openSkill(place) {
      const { text, files } = await open(place);
      return { text, files: [...files.keys()] };
    },
    async saveSkill(text, from) {
      const before = from && (await open(from));
      if (before?.text !== from?.opened) throw new Error('The skill has changed since it was opened. Open it again.');
      const { name, problems } = await readSkill(text, before?.name ?? '');
      const fatal = problems.filter(({ fatal }) => fatal);
      if (fatal.length) return fatal;
      const replaced = from?.source === 'user' ? [from.id] : [];
      if (from?.source === 'folder') await saveInFolder(from.workspace ?? '', from.id, text);
      else if (!replaced.includes(name) && (await isStored(db, name)))
        return [{ kind: 'taken', detail: name, fatal: true }];
      else await storeSkills(db, [{ name, text, files: before?.files ?? new Map() }], replaced);
      changed();
      return [];
    },
    removeSkill: (id) => storeSkills(db, [], [id]).then(changed),
    async importSkills(files, { replace = false } = {}) {
      const { packagesIn } = await import('../skills/import.ts');
      const found = await packagesIn(files, (await settings.resolve()).settings.legacyEncoding);
      const taken: string[] = [];
      for (const { name } of replace ? [] : found) if (await isStored(db, name)) taken.push(name);
      const added = found.filter(({ name }) => !taken.includes(name));
      await storeSkills(db, added);
      changed();
      return { added: added.map(({ name }) => name), taken };
    },
  };
}
