import { expect, test } from 'vitest';
import { openApp, say } from '../driver/index.ts';
import { accessibilityFaults, ask, button } from './screen.ts';

test('the launcher opens a file by its initials, goes to a setting, and starts anything else as a task', async () => {
  const app = await openApp({ files: { '문서/보고서.txt': 'FIGURES', 'README.md': '' }, script: [say('Started.')] });
  const { page, model } = app;
  const box = page.getByRole('combobox', { name: 'Find or start' });
  const chosen = (name: string) => page.getByRole('option', { name, selected: true }).waitFor();

  await button(page, 'Find or start').dispatchEvent('keydown', { key: 'ㅏ', code: 'KeyK', ctrlKey: true });
  await box.fill('ㄱㄷㅁ읃');
  await chosen('README.md');
  expect(await accessibilityFaults(page)).toEqual([]);
  await box.fill('ㅂㄱㅅ');
  await chosen('보고서.txt');
  await page.keyboard.press('Enter');
  await page.getByText('FIGURES').waitFor();

  await page.keyboard.press('Control+k');
  await box.fill('xpak');
  await chosen('Theme');
  await page.keyboard.press('Enter');
  await page.locator('[data-setting="theme"] select:focus').waitFor();
  expect(model.requests).toHaveLength(0);

  await button(page, 'Find or start').click();
  await box.fill('Tidy up the 보고서 please');
  await page.keyboard.press('Enter');
  await page.getByText('Started.').waitFor();
  expect(JSON.stringify(model.requests)).toContain('Tidy up the 보고서 please');
  expect(app.errors).toEqual([]);
});

test('a !command shows its output and its diff, Esc stops one, and /rewind takes one back', async () => {
  const { page, model, folder } = await openApp({ files: { 'a.txt': 'one\n' } });
  await ask(page, '!echo two >> a.txt; echo $((40 + 2))-printed');
  await page.getByText('42-printed').waitFor();
  await page.getByText('two', { exact: true }).waitFor();
  await expect.poll(() => folder.text('a.txt')).toBe('one\ntwo\n');
  expect(await accessibilityFaults(page)).toEqual([]);

  await ask(page, '!sleep 100');
  await button(page, 'Stop').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText('Stopped before it finished').waitFor();

  await ask(page, '/rewind');
  await page.getByRole('dialog').getByRole('button', { name: '!sleep 100' }).press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').getByRole('button', { name: 'Rewind', exact: true }).click();
  await expect.poll(() => folder.text('a.txt')).toBe('one\n');
  expect(model.requests).toHaveLength(0);
});
