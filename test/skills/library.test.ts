import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isBackedUp } from '../../src/backup/records.ts';
import { skillApi } from '../../src/worker/api/skills.ts';
import { installedSkills } from '../../src/worker/skills/stored.ts';
import { settingsServices, WORKSPACE } from '../settings/services.ts';

const text = (name: string, body = 'Go.') => `---\nname: ${name}\ndescription: d\n---\n${body}`;
const zip = (files: Record<string, string>) => {
  const entries = Object.entries(files).map(([path, content]) => [path, strToU8(content)]);
  return [{ path: 'pack.zip', file: new Blob([zipSync(Object.fromEntries(entries))]) }];
};

async function library(files = {}) {
  const services = await settingsServices({ files });
  return { ...services, ...skillApi(services) };
}

test('a ZIP gives each skill its own files, which stay in its directory and are backed up', async () => {
  const { importSkills, db } = await library();
  const files = {
    'r/a/SKILL.md': text('a'),
    'r/a/s/x.js': 'X',
    'r/a/../../y': 'Y',
    'r/a/b/SKILL.md': text('b'),
    'r/z': '',
  };
  expect((await importSkills(zip(files))).added.sort()).toEqual(['a', 'b']);
  const opened = await (await installedSkills(db))[0]?.open();
  expect([...(opened?.files ?? [])].map(([path, bytes]) => [path, Buffer.from(bytes).toString()])).toEqual([
    ['s/x.js', 'X'],
    ['y', 'Y'],
  ]);
  expect((await db.values.toArray()).filter(({ key }) => isBackedUp(key))).toHaveLength(4);
});

test('neither an import nor a new skill replaces one of the user’s unasked', async () => {
  const { importSkills, saveSkill, openSkill } = await library();
  const stored = async () => (await openSkill({ source: 'user', id: 'a' })).text;
  await saveSkill(text('a', 'Mine.'));
  expect(await saveSkill(text('a'))).toMatchObject([{ kind: 'taken' }]);
  expect(await importSkills(zip({ 'SKILL.md': text('a') }))).toEqual({ added: [], taken: ['a'] });
  expect(await stored()).toContain('Mine.');
  await importSkills(zip({ 'SKILL.md': text('a') }), { replace: true });
  expect(await stored()).toContain('Go.');
});

test('an edited built-in skill is a copy with its scripts, until that is deleted', async () => {
  const { openSkill, saveSkill, removeSkill, skills } = await library();
  const states = async () => (await skills()).filter(({ name }) => name === 'reconcile').map(({ state }) => state);
  const place = { source: 'built-in', id: 'reconcile' } as const;
  const { text: opened, files } = await openSkill(place);
  await saveSkill(`${opened}More.`, { ...place, opened });
  expect((await openSkill({ ...place, source: 'user' })).files).toEqual(files);
  expect(await states()).toEqual(['ready', 'shadowed']);
  await removeSkill('reconcile');
  expect(await states()).toEqual(['ready']);
});

test('a folder’s broken skill is mended in place, but not over a later change', async () => {
  const place = { source: 'folder', id: '.ax/skills/a/SKILL.md', workspace: WORKSPACE } as const;
  const opened = text('a', '');
  const { saveSkill, skills } = await library({ [place.id]: opened });
  expect((await skills(WORKSPACE))[0]).toMatchObject({ state: 'broken', problems: [{ kind: 'empty' }] });
  expect(await saveSkill(text('a'), { ...place, opened })).toEqual([]);
  expect((await skills(WORKSPACE))[0]).toMatchObject({ id: place.id, state: 'ready' });
  await expect(saveSkill(text('a', 'Late.'), { ...place, opened })).rejects.toThrow('has changed');
});
