// The user's skills. A skill's files are stored apart from its text, which is all that a listing reads, and as base64,
// since a backup is JSON.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import { LIMITS } from '../../agent/limits.ts';
import { absolutePath } from '../../agent/paths.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { readSkill, type Skill } from '../../agent/skills/skill.ts';
import type { Database } from '../../db/database.ts';
import { BUILT_IN_SKILLS } from './built-in.ts';

const TEXT = 'skill:';
const FILES = 'skill-files:';
const Files = z.array(z.tuple([z.string(), z.string()])).default([]);

export interface SkillPackage {
  name: string;
  text: string;
  files: Map<string, Bytes>;
}

/** The user's skills and the built-in ones. */
export async function installedSkills(db: Database): Promise<Skill[]> {
  const rows = await db.values.where('key').startsWith(TEXT).toArray();
  const own = rows.map(async ({ key, value }): Promise<Skill> => {
    const [id, text] = [key.slice(TEXT.length), String(value)];
    const open = async () => {
      const files = Files.parse((await db.values.get(FILES + id))?.value);
      // No path, from a ZIP or from a backup, may climb out of the skill's own directory.
      const inside = (path: string) => absolutePath(path, '/').slice(1);
      return { text, files: new Map(files.map(([path, base64]) => [inside(path), fromBase64(base64) as Bytes])) };
    };
    return { ...(await readSkill(text, id)), source: 'user', id, open };
  });
  return [...(await Promise.all(own)), ...BUILT_IN_SKILLS];
}

export const isStored = async (db: Database, name: string): Promise<boolean> =>
  (await db.values.get(TEXT + name)) !== undefined;

/** Removes and stores in one transaction. */
export async function storeSkills(db: Database, skills: SkillPackage[], removed: string[] = []): Promise<void> {
  const rows = skills.flatMap(({ name, text, files }) => {
    if ([...files.values()].reduce((sum, { length }) => sum + length, 0) > LIMITS.skillBytes)
      throw new Error(`The files of ${name} come to more than ${LIMITS.skillBytes / 2 ** 20} MB.`);
    return [
      { key: TEXT + name, value: text as unknown },
      { key: FILES + name, value: [...files].map(([path, bytes]) => [path, toBase64(bytes)]) },
    ];
  });
  await db.transaction('rw', db.values, async () => {
    await db.values.bulkDelete(removed.flatMap((name) => [TEXT + name, FILES + name]));
    await db.values.bulkPut(rows);
  });
}
