import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { API_KEY } from '../driver/app.ts';
import { call, edit, openApp, read, say } from '../driver/index.ts';
import { textOf } from '../driver/model.ts';
import { downloadOf, openSessionMenu, sessionAction, upload } from './menus.ts';

const TOKEN = `ghp_${'Zq7Xw2Lm9Kd4'.repeat(3)}`;
const files = { 'rates.txt': `rate: ten\n${TOKEN}\n${API_KEY}\n` };
const script = [
  call('TodoWrite', { todos: [{ content: 'Raise the rate', status: 'completed' }] }),
  read('rates.txt'),
  edit('rates.txt', 'ten', 'twelve'),
  say('The rate is raised.'),
];

const details = async (page: Page, tab: string) => {
  await page.getByRole('tab', { name: tab }).click();
  return page.getByRole('tabpanel');
};

test('a replay shows the transcript, the plan, the files and the request at each step, and asks no model', async () => {
  const app = await openApp({ files, script });
  await app.send('Raise it.');
  const { page } = app;
  await sessionAction(page, 'Replay');
  await (await details(page, 'Files')).getByText('twelve').waitFor();
  await (await details(page, 'Plan')).getByText('Raise the rate').waitFor();

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await (await details(page, 'Request')).getByRole('button', { name: 'Copy JSON' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const { system, messages } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  const shown = [system, ...messages.map(({ text }: { text: string }) => text)];
  expect(shown).toEqual(app.model.requests.at(-1)?.messages.map(textOf));

  await page.getByRole('slider', { name: 'Step' }).fill('1');
  await page.getByText('The rate is raised.').waitFor({ state: 'detached' });
  await (await details(page, 'Files')).getByRole('switch').check();
  await page.getByRole('tabpanel').getByText('rate: ten').waitFor();
  await page.getByLabel('Speed').selectOption('8');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.getByText('The rate is raised.').waitFor();
  expect([app.model.requests.length, app.errors]).toEqual([script.length, []]);
});

test('a link opens in a browser that never saw the session, without secrets, and stores nothing', async () => {
  const app = await openApp({ files, script });
  await app.send(`Raise it. ${TOKEN}`);
  const link = await app.ax.shareLink(app.session);
  await app.start({ profile: 'colleague', url: link });
  await app.page.getByText('The rate is raised.').waitFor();
  await (await details(app.page, 'Files')).getByText('twelve').waitFor();
  expect(await app.page.content()).not.toMatch(new RegExp(`${TOKEN}|${API_KEY}`));
  expect([await app.ax.sessions(), app.model.requests.length]).toEqual([[], script.length]);

  await app.page.goto(link.slice(0, -40));
  await app.page.getByText('The end of this link or file is missing.').waitFor();
});

test('the sender previews, leaves out contents and sets a passphrase; the file opens only with it', async () => {
  const app = await openApp({ files, script });
  await app.send('Raise it.');
  await sessionAction(app.page, 'Share or export');
  const dialog = app.page.getByRole('dialog');
  await dialog.getByText('2 secrets removed').waitFor();
  const markdown = readFileSync(
    await downloadOf(app, dialog.getByRole('button', { name: 'Markdown', exact: true })),
    'utf8',
  );
  expect(markdown).toMatch(/## User\n\nRaise it\..*rate: ten.*\[redacted].*The rate is raised\./s);

  await dialog.getByRole('switch', { name: 'Include file contents and outputs' }).uncheck();
  await dialog.getByText('0 stored files').waitFor();
  await dialog.getByLabel('Passphrase').fill('열려라');
  const file = await downloadOf(app, dialog.getByRole('button', { name: 'Save session file' }));

  await app.start({ profile: 'colleague', url: `${app.host.url}#/shared` });
  const { page } = app;
  await upload(page.getByRole('button', { name: 'Choose a file' }), file);
  for (const [passphrase, outcome] of [
    ['guess', 'That is not the passphrase.'],
    ['열려라', 'The rate is raised.'],
  ] as const) {
    await page.getByLabel('Passphrase').fill(passphrase);
    await page.getByLabel('Passphrase').press('Enter');
    await page.getByText(outcome).waitFor();
  }
  await page.getByText('The sender left this out.').first().waitFor();
  expect(await page.content()).not.toContain('twelve');
});

test('where the policy switches sharing off, the menu does not offer it', async () => {
  const { page } = await openApp({ policy: () => ({ sharing: false }) });
  await openSessionMenu(page);
  await page.getByRole('menuitem', { name: 'Replay' }).waitFor();
  expect(await page.getByRole('menuitem', { name: 'Share or export' }).count()).toBe(0);
});
