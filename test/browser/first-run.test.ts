import { expect, test } from 'vitest';
import recorded from '../../samples/recordings/en.json' with { type: 'json' };
import { bash, call, edit, openApp, say } from '../driver/index.ts';
import { serve } from '../driver/loopback.ts';
import { accessibilityFaults, button, promptBox } from './screen.ts';

const ADDRESS = /An address and a key/;
const LOCAL = /A server on this computer/;

test('a new user connects a model, and has a verified result within four clicks', async () => {
  const { page, model, errors } = await openApp({ firstRun: true, script: [call('probe', {})] });
  await button(page, ADDRESS).click();
  await page.keyboard.type(model.origin);
  await page.keyboard.press('Enter');
  await button(page, 'Test and save').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Test and save').click();
  await button(page, /Code sample/).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  const presses = await page.evaluateHandle(() => {
    const seen: string[] = [];
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => seen.push(type), true);
    return seen;
  });
  const replies = [bash('npm test'), edit('src/invoice.js', 'price + item', 'price * item'), say('Fixed the amount.')];
  model.script = () => replies.shift() ?? say('Done.');
  await button(page, /Run the tests, find out why/).click();
  const question = page.getByRole('region', { name: 'Make this change?' });
  await question.getByText('item.price * item.quantity').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await question.getByRole('button', { name: /^1/ }).click();

  const receipt = page.getByRole('article', { name: 'Receipt' });
  await receipt.getByText('Verified', { exact: true }).waitFor();
  expect(await presses.jsonValue()).toEqual(['pointerdown', 'pointerdown']);
  await receipt.getByRole('button', { name: 'src/invoice.js', exact: true }).click();
  await page.getByRole('region', { name: 'Transcript' }).getByText('item.price + item.quantity').waitFor();
  await button(page, 'Evidence').click();
  await page.getByText('Checks that ran').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(errors).toEqual([]);
});

test.for(['en-US', 'ko-KR'])(
  'before any set-up, a recorded run plays to its receipt and names its model (%s)',
  async (locale) => {
    const { page, ax, errors } = await openApp({ firstRun: true, locale });
    const recording = page.getByRole('figure');
    await recording.locator('.receipt[data-tone=good]').waitFor();
    expect(await recording.locator('figcaption').textContent()).toContain(recorded.model);
    expect([await ax.traffic(), errors, await accessibilityFaults(page)]).toEqual([[], [], []]);
  },
);

test('a server that is not running is named as the cause, and an address that is none is refused', async () => {
  const { page, model } = await openApp({ firstRun: true });
  await button(page, ADDRESS).click();
  await page.getByLabel('Server address').fill('not an address');
  await page.keyboard.press('Enter');
  await page.getByText('Enter an address such as').waitFor();
  await model.stop();
  await page.getByLabel('Server address').fill(model.baseUrl);
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('The server did not answer');
});

test('local servers are looked for on a click and not before, and a click on a model connects it', async () => {
  const stopped = await serve(() => {});
  await stopped.stop();
  const policy = (origin: string) => ({ localServers: [`${stopped.origin}/v1`, `${origin}/v1`] });
  const { page, ax, model } = await openApp({ firstRun: true, policy, script: [call('probe', {})] });
  await button(page, LOCAL).waitFor();
  expect(await ax.traffic()).toEqual([]);

  await model.stop();
  await button(page, LOCAL).click();
  await page.getByText('No model server answered').waitFor();
  await model.restart();
  await button(page, 'Look again').click();
  await button(page, 'scripted').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'scripted').click();
  await button(page, /Code sample/).waitFor();
  expect((await ax.getSettings()).settings.models).toMatchObject([{ name: 'scripted', baseUrl: model.baseUrl }]);
});

test('a way that the policy has closed is not offered', async () => {
  const app = await openApp({ firstRun: true, policy: () => ({ allowedOrigins: ['https://llm.example'] }) });
  await button(app.page, ADDRESS).waitFor();
  expect(await button(app.page, LOCAL).count()).toBe(0);
  app.host.files.set('policy.json', '{"models": []}');
  await app.page.reload();
  await app.page.getByText('No model has been set for this address').waitFor();
  expect(await button(app.page, ADDRESS).count()).toBe(0);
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
