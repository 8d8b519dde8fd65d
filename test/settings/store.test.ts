import { expect, test } from 'vitest';
import { encodeText } from '../../src/workspace/text.ts';
import { settingsServices, WORKSPACE } from './services.ts';

test('an update replaces top-level keys, is in force at once in every tab, and is refused by field', async () => {
  const { settings, start } = await settingsServices();
  const otherTab = start().settings;
  await otherTab.resolve();
  await Promise.all([settings.update({ theme: 'dark' }), otherTab.update({ python: false })]);
  expect((await otherTab.resolve()).layers.user).toEqual({ theme: 'dark', python: false });
  await expect(settings.update({ permissions: { deny: ['Bash(rm'] } })).rejects.toThrow('permissions.deny.0');
  await settings.update({ theme: undefined });
  expect((await otherTab.resolve()).layers.user).toEqual({ python: false });
});

test('the result is the same object until something changes', async () => {
  const { settings, disk } = await settingsServices();
  const first = await settings.resolve(WORKSPACE);
  expect(await settings.refresh(WORKSPACE)).toBe(first);
  disk.put('.ax/settings.json', '{"permissions": {"deny": ["Edit"]}}');
  expect((await settings.refresh(WORKSPACE)).rules).toEqual([{ behavior: 'deny', rule: 'Edit', layer: 'folder' }]);
});

test('the policy is read at each start, and the last one holds while the host is away', async () => {
  const { settings, start, host, hosted } = await settingsServices({ policy: '{"python": false}' });
  await settings.resolve();
  hosted.policy = '{"sharing": false}';
  expect((await start().settings.resolve()).locked).toEqual(['sharing']);
  hosted.status = 503;
  expect((await start().settings.resolve()).locked).toEqual(['sharing']);
  hosted.status = 404;
  expect((await start().settings.resolve()).problems).toMatchObject([{ fatal: true }]);
  await host.stop();
  expect(await start().settings.resolve()).toMatchObject({ locked: ['sharing'], problems: [] });
});

test('an open tab takes up a new policy, and passes over one that cannot be used', async () => {
  const { settings, start, host, hosted } = await settingsServices({ policy: '{"mode": ' });
  await settings.resolve();
  hosted.policy = '{"python": false}';
  await settings.rereadPolicy();
  const inForce = { settings: { python: false }, problems: [] };
  expect(await settings.resolve()).toMatchObject(inForce);

  hosted.policy = '<h1>Sign in</h1>';
  await settings.rereadPolicy();
  expect(await settings.resolve()).toMatchObject(inForce);
  await host.stop();
  expect(await start().settings.resolve()).toMatchObject(inForce);
});

test('going offline does not lift the stop of an unreadable policy', async () => {
  const { settings, start, host } = await settingsServices({ policy: '{"mode": ' });
  await settings.resolve();
  await host.stop();
  expect((await start().settings.resolve()).problems).toMatchObject([{ layer: 'policy', fatal: true }]);
});

test('damaged stored settings are not patched over, and can be replaced', async () => {
  const { settings, db } = await settingsServices();
  await db.values.put({ key: 'settings', value: 'garbage' });
  await expect(settings.update({ theme: 'dark' })).rejects.toThrow('not valid');
  expect((await settings.resolve()).problems).toMatchObject([{ layer: 'user', fatal: true }]);
  await settings.replace({});
  expect((await settings.resolve()).problems).toEqual([]);
});

test.each(['utf-8', 'utf-16le', 'euc-kr'])(
  'a folder’s file saved as %s, with comments, gives its rules',
  async (encoding) => {
    const text = '{\r\n// 인사 자료\r\n"permissions": {"deny": ["Read(인사/**)",]}}';
    const files = { '.claude/settings.json': encodeText(text, { encoding, marked: encoding !== 'euc-kr' }) };
    const { settings } = await settingsServices({ files });
    expect((await settings.resolve(WORKSPACE)).settings.permissions.deny).toEqual(['Read(인사/**)']);
  },
);

test('trust covers what the user was shown, not what the folder asks by the time of the click', async () => {
  const { settings, disk } = await settingsServices({ files: { '.ax/settings.json': '{"checks": ["npm test"]}' } });
  const shown = (await settings.resolve(WORKSPACE)).trust?.fingerprint;
  disk.put('.ax/settings.json', '{"permissions": {"allow": ["Edit"]}}');
  await settings.trust(WORKSPACE, true, shown);
  expect((await settings.resolve(WORKSPACE)).rules).toEqual([]);
  await settings.trust(WORKSPACE, true);
  expect((await settings.resolve(WORKSPACE)).rules).toHaveLength(1);
});
