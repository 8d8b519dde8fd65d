import { expect, test } from 'vitest';
import { bash, call, edit, openApp, say } from '../driver/index.ts';
import { accessibilityFaults, button, promptBox } from './screen.ts';

test('a new user connects a model, opens the sample, approves a fix and reads the receipt', async () => {
  const { page, model, errors } = await openApp({ firstRun: true, script: [call('probe', {})] });
  await page.getByLabel('Server address').fill(model.origin);
  await page.keyboard.press('Enter');
  await button(page, 'Test and save').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Test and save').click();
  await button(page, 'Try the sample').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  const replies = [bash('npm test'), edit('src/invoice.js', 'price + item', 'price * item'), say('Fixed the amount.')];
  model.script = () => replies.shift() ?? say('Done.');
  await button(page, 'Try the sample').click();
  await button(page, /Run the tests, find out why/).click();
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Make this change?' }).getByText('item.price * item.quantity').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('1');

  const receipt = page.getByRole('article', { name: 'Receipt' });
  await receipt.getByText('Verified', { exact: true }).waitFor();
  await receipt.getByRole('button', { name: 'src/invoice.js' }).click();
  await page.getByRole('region', { name: 'Transcript' }).getByText('item.price + item.quantity').waitFor();
  await button(page, 'Evidence').click();
  await page.getByText('Checks that ran').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(errors).toEqual([]);
});

test('a server that is not running is named as the cause, and an address that is none is refused', async () => {
  const { page, model } = await openApp({ firstRun: true });
  await page.getByLabel('Server address').fill('not an address');
  await page.keyboard.press('Enter');
  await page.getByText('Enter an address such as').waitFor();
  await model.stop();
  await page.getByLabel('Server address').fill(model.baseUrl);
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('The server did not answer');
});

test('with a model in the policy, a Korean user starts at the folder', async () => {
  const policy = (origin: string) => ({
    models: [{ id: 'a', api: 'openai-chat', baseUrl: `${origin}/v1`, name: 'a' }],
  });
  const { page } = await openApp({ firstRun: true, policy, locale: 'ko-KR' });
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe('폴더 선택');
});

test('files that are imported make a folder in the browser, which can be viewed and exported', async () => {
  const { page, host } = await openApp();
  await page.goto(`${host.url}#/`);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Import files or a ZIP').click();
  await (await chooser).setFiles({
    name: '회의록.md',
    mimeType: 'text/markdown',
    buffer: Buffer.from('**결정** 사항'),
  });
  await promptBox(page).waitFor();
  await page.getByRole('button', { name: 'Files', exact: true }).click();
  const saved = page.waitForEvent('download');
  await button(page, 'Export the folder as a ZIP').click();
  expect((await saved).suggestedFilename()).toBe('회의록.zip');
  await button(page, '회의록.md').click();
  await page.getByText('결정', { exact: true }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});
