import { expect, test } from 'vitest';
import { call, openApp, say, write } from '../driver/index.ts';
import { accessibilityFaults, ask, button, promptBox } from './screen.ts';

const settings = { permissions: { defaultMode: 'default' as const } };

test('a change is refused with a reason, and the next is allowed for good by the rule that was shown', async () => {
  const app = await openApp({ settings, script: [write('a.txt', 'ALPHA'), write('b.txt', 'BETA'), say('Done.')] });
  const { page, folder, model } = app;
  await ask(page, 'Go.');
  await page.getByText('ALPHA').waitFor();
  await page.keyboard.type('Call it b.txt');
  await page.keyboard.press('Enter');
  await page.getByText('BETA').waitFor();
  const rule = await button(page, 'Always allow').locator('code').textContent();
  await page.keyboard.press('3');
  await page.getByText('Done.').waitFor();
  expect([folder.has('a.txt'), folder.text('b.txt')]).toEqual([false, 'BETA']);
  expect(model.results()[0]).toContain('Call it b.txt');
  expect((await app.ax.getSettings()).settings.permissions.allow).toEqual([rule]);
});

test('a question does not take the keys of someone who is typing', async () => {
  const app = await openApp({ settings, script: [write('a.txt', 'a')] });
  await promptBox(app.page).fill('Step ');
  await app.send();
  await button(app.page, 'Allow once').waitFor();
  await app.page.keyboard.press('1');
  expect(await promptBox(app.page).inputValue()).toBe('Step 1');
  expect(app.folder.has('a.txt')).toBe(false);
});

test('the model’s questions are answered one after another from the keyboard', async () => {
  const options = [{ label: 'Word' }, { label: 'Excel' }, { label: 'PDF' }];
  const questions = [
    { question: 'Which first?', options },
    { question: 'Which others?', options, multiSelect: true },
  ];
  const { page, model } = await openApp({ script: [call('AskUserQuestion', { questions }), say('Thanks.')] });
  await ask(page, 'Go.');
  await button(page, 'Excel').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('2');
  await page.getByText('Which others?').waitFor();
  for (const key of ['1', '3', '4', 'Enter']) await page.keyboard.press(key);
  await page.getByText('Thanks.').waitFor();
  expect(model.results()[0]).toContain('Which first?\nExcel\n\nWhich others?\nWord, PDF');
});

test('a plan is sent back, edited and approved, and its versions can be compared', async () => {
  const script = [call('ExitPlanMode', { plan: '1. Draft' }), call('ExitPlanMode', { plan: '1. Write\n2. Check' })];
  const { page, model } = await openApp({ script: (_, index) => script[index] ?? say('Done.') });
  await ask(page, '/plan Write the report.');
  await page.getByLabel('Not yet. Say what to change').fill('Check it too.');
  await page.keyboard.press('Enter');
  await page.getByRole('listitem').getByText('Check', { exact: true }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('2');
  await page.getByRole('textbox', { name: 'The plan' }).fill('1. Write\n2. Proofread');
  await button(page, 'Approve with my edits').click();
  await page.getByRole('article', { name: 'Receipt' }).waitFor();
  expect(model.results().join()).toMatch(/Check it too.*Proofread/s);

  await page.locator('header').getByRole('button', { name: 'Plan', exact: true }).click();
  await page.getByLabel('Compare with').selectOption({ label: 'Version 2 · proposed' });
  expect(await page.getByRole('tabpanel').locator('mark').allTextContents()).toEqual(['Check', 'Proofread']);
  expect(await accessibilityFaults(page)).toEqual([]);
});
