import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { App } from '../driver/app.ts';
import { folderHandle } from '../driver/browser.ts';
import { diskFolder } from '../driver/disk.ts';
import { bash, openApp, say, write } from '../driver/index.ts';
import { downloadOf, sessionAction, upload } from './menus.ts';

const script = [write('a.txt', 'first'), say('매출을 정리했습니다.')];

/** The browser's own picker cannot be scripted, so the page gets one that picks this folder. */
async function pickerGives({ page }: App, path: string) {
  await page.evaluate(
    (handle) => Object.assign(window, { showDirectoryPicker: async () => handle }) && 0,
    await folderHandle(page, path),
  );
}

test('the app warns that storage may be cleared, and a backup restores everything in an empty browser', async () => {
  const app = await openApp({ script });
  await app.send();
  const [events, sample] = [await app.events(), await app.ax.openSample()];
  const sampleFile = (await app.ax.viewFile(sample, 'package.json')).text;
  await app.page.getByText('The browser may delete your sessions').waitFor();
  await app.page.getByRole('button', { name: 'Back up', exact: true }).click();
  const backup = await downloadOf(app, app.page.getByRole('button', { name: 'Download a backup' }));

  await app.start({ profile: 'cleared', url: `${app.host.url}#/storage` });
  await upload(app.page.getByRole('button', { name: 'Restore from a file' }), backup);
  await app.page.getByText('Restored 1 session and 1 folder.').waitFor();
  expect(await app.events()).toEqual(events);
  expect((await app.ax.viewFile(sample, 'package.json')).text).toBe(sampleFile);

  await app.page.goto(app.url);
  await pickerGives(app, app.folder.path);
  const choose = app.page.getByRole('button', { name: 'Choose the folder' });
  await choose.click();
  await choose.waitFor({ state: 'detached' });
  const asked = app.model.requests.length;
  app.model.script = (_, index) => (index === asked ? bash('echo second >> a.txt') : say('Done.'));
  await app.send('Go on.');
  expect(app.folder.text('a.txt')).toBe('firstsecond\n');
});

test('an automatic backup goes to the chosen folder, and prunes only its own old files', async () => {
  const app = await openApp({ script });
  await app.send();
  const backups = diskFolder(join(app.scratch, 'backups'), { 'ax-copilot-2001-01-01-another.axbackup': 'kept' });
  await app.page.goto(`${app.host.url}#/storage`);
  await pickerGives(app, backups.path);
  await app.page.getByRole('switch', { name: 'Back up automatically' }).click();
  await app.page.getByText('Last backup to “backups”').waitFor();
  const today = readdirSync(backups.path).sort().at(-1) ?? '';
  expect(gunzipSync(backups.bytes(today)).toString()).toContain('매출을 정리했습니다.');

  const dated = (day: string) => today.replace(/\d{4}-\d\d-\d\d/, day);
  for (const day of ['2002-01-01', '2002-01-02', '2002-01-03']) backups.put(dated(day), 'old');
  await app.page.getByRole('switch', { name: 'Include API keys' }).click();
  await expect
    .poll(() => readdirSync(backups.path).sort())
    .toEqual(['ax-copilot-2001-01-01-another.axbackup', dated('2002-01-02'), dated('2002-01-03'), today]);
});

test('a session is found by a word of its conversation, and deleted for good even in mid-run', async () => {
  const app = await openApp({ script: [...script, { stream: new PassThrough() }] });
  await app.send();
  await app.page.getByRole('searchbox').fill('매출');
  await app.page.getByRole('region', { name: 'In conversations' }).getByRole('link').waitFor();
  const written = (await app.events()).find((event) => event.type === 'changes-accepted')?.changes[0]?.after ?? '';

  const running = app.send('More.');
  await app.model.asked(script.length + 1);
  expect(await app.ax.freeContent()).toBeUndefined();
  await sessionAction(app.page, 'Delete');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await app.page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await running).toMatchObject({ verdict: 'cancelled' });
  await expect.poll(() => app.ax.content(written).catch(() => 'gone')).toBe('gone');
  expect([await app.ax.sessions(), app.folder.text('a.txt')]).toEqual([[], 'first']);
});

test('when storage is full the run halts before any change, and export and backup still work', async () => {
  const app = await openApp({ script: [...script, write('b.txt', crypto.randomUUID().repeat(10_000)), say('Done.')] });
  await app.send();
  const before = await app.events();
  // After a restart, since Chromium remembers for a while how much room the database had at its last write.
  await app.start();
  const devTools = await app.page.context().newCDPSession(app.page);
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: app.host.origin, quotaSize: 1 });

  await expect(app.send('More.')).rejects.toThrow('storage is full');
  expect([app.folder.has('b.txt'), (await app.events()).slice(0, before.length)]).toEqual([false, before]);
  await sessionAction(app.page, 'Share or export');
  const log = readFileSync(await downloadOf(app, app.page.getByRole('button', { name: 'JSONL' })), 'utf8');
  expect(log).toContain('매출을 정리했습니다.');
  await app.page.keyboard.press('Escape');
  await app.page.goto(`${app.host.url}#/storage`);
  const backup = await downloadOf(app, app.page.getByRole('button', { name: 'Download a backup' }));
  expect(gunzipSync(readFileSync(backup)).toString()).toContain('매출을 정리했습니다.');

  await app.ax.deleteSession(app.session);
  expect(await app.ax.sessions()).toEqual([]);
});
