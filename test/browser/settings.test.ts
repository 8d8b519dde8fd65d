import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { SETTINGS } from '../../src/agent/settings/paths.ts';
import { API_KEY, type App } from '../driver/app.ts';
import { openApp } from '../driver/index.ts';

const show = (app: App, section: string) => app.page.goto(`${app.host.url}#/settings/${section}/${app.workspace}`);
const own = async (app: App) => (await app.ax.getSettings()).layers.user;
const button = ({ page }: App, name: string) => page.getByRole('button', { name, exact: true }).last();

test('every setting has a control', async () => {
  const app = await openApp();
  const found: (string | null)[] = [];
  await show(app, 'general');
  await app.page.getByRole('tab').first().waitFor();
  for (const tab of await app.page.getByRole('tab').all()) {
    await tab.click();
    await tab.and(app.page.locator('[aria-selected=true]')).waitFor();
    await app.page.locator('[role=tabpanel] > :not(.loading)').first().waitFor();
    const controlled = app.page.locator('[data-setting]:has(:is(input, select, button):enabled)');
    found.push(...(await controlled.evaluateAll((all) => all.map((each) => each.getAttribute('data-setting')))));
  }
  expect(found.sort()).toEqual(Object.keys(SETTINGS).sort());
  expect(app.errors).toEqual([]);
});

test('a rule is checked, saved and explained, and what the policy sets cannot be changed', async () => {
  const policy = () => ({ permissions: { defaultMode: 'default', deny: ['Edit(hr/**)'] } });
  const app = await openApp({ policy, files: { 'build/a.js': '', 'hr/pay.txt': '' } });
  const { page } = app;
  await show(app, 'permissions');
  expect(await page.getByRole('combobox', { name: 'Permission mode' }).isDisabled()).toBe(true);

  const trial = page.getByRole('region', { name: 'Would this be allowed?' });
  const check = async (command: string) => {
    await trial.getByRole('textbox').fill(command);
    await button(app, 'Check').click();
  };
  await check('echo 1 > hr/pay.txt');
  await trial.getByText('The policy’s rule Edit(hr/**)').waitFor();
  await check('ls && rm -r build');
  await trial.getByText('You would be asked').waitFor();

  const deny = page.getByRole('textbox', { name: 'Add to “Deny”' });
  await deny.fill('Bash(rm');
  await deny.press('Enter');
  await page.getByText('is not a rule').waitFor();
  await deny.fill('Bash(rm:*)');
  await deny.press('Enter');
  await trial.getByText('Your rule Bash(rm:*)').waitFor();
  expect([(await own(app)).permissions?.deny, app.folder.has('build/a.js')]).toEqual([['Bash(rm:*)'], true]);
});

test('a hook is tried on a sample, with no folder and no session, then saved and removed', async () => {
  const app = await openApp({ firstRun: true });
  const { page } = app;
  const command = 'jq -r .tool_name >&2; exit 2';
  await show(app, 'hooks');
  await button(app, 'Add a hook').click();
  await page.getByLabel('Matcher').fill('Write');
  await page.getByLabel('Command', { exact: true }).fill(command);
  await button(app, 'Try this hook').click();
  await button(app, 'Run').click();
  await page
    .getByRole('status')
    .filter({ hasText: /It blocks.*stderrWrite/ })
    .waitFor();
  await button(app, 'Close').click();
  await button(app, 'Save').click();
  await expect
    .poll(() => own(app))
    .toEqual({ hooks: { PreToolUse: [{ matcher: 'Write', hooks: [{ type: 'command', command }] }] } });
  await button(app, 'Remove PreToolUse · Write').click();
  await button(app, 'Remove').click();
  await expect.poll(() => own(app)).toEqual({ hooks: {} });
});

test('the JSON view and an export hide the key, and an import names what it leaves out', async () => {
  const app = await openApp();
  const { page } = app;
  await show(app, 'json');
  const json = page.getByLabel('Your settings');
  expect(await json.inputValue()).not.toContain(API_KEY);
  await json.fill((await json.inputValue()).replace('{', '{"theme": "dark",'));
  await button(app, 'Save').click();
  await expect.poll(() => own(app)).toMatchObject({ theme: 'dark', models: [{ apiKey: API_KEY }] });

  const [download] = await Promise.all([page.waitForEvent('download'), button(app, 'Export').click()]);
  const exported = JSON.parse(await text(await download.createReadStream()));
  expect(exported.models[0]).not.toHaveProperty('apiKey');

  await button(app, 'Import').click();
  await page.getByLabel('Settings as JSON').fill(JSON.stringify({ ...exported, statusLine: {}, python: false }));
  await page.getByText('statusLine: This setting is not supported').waitFor();
  await button(app, 'Import').click();
  await expect.poll(() => own(app)).toMatchObject({ python: false, models: [{ apiKey: API_KEY }] });
});

test('a session asks about the folder’s settings, and again when they change', async () => {
  const allowing = (rule: string) => JSON.stringify({ permissions: { allow: [rule] } });
  const app = await openApp();
  app.folder.put('.claude/settings.json', allowing('Bash(npm test)'));
  const rules = async () => (await app.ax.getSettings(app.workspace)).rules.map(({ rule }) => rule);
  await app.page.getByText('Bash(npm test)').waitFor();
  expect(await rules()).toEqual([]);
  await button(app, 'Trust').click();
  await expect.poll(rules).toEqual(['Bash(npm test)']);
  app.folder.put('.claude/settings.json', allowing('Bash(rm:*)'));
  await app.page.getByText('Bash(rm:*)').waitFor();
  expect(await rules()).toEqual([]);
});
