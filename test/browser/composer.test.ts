import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { DIST } from '../driver/host.ts';
import { openApp, say } from '../driver/index.ts';
import { accessibilityFaults, ask, button, promptBox } from './screen.ts';

test('Enter that ends a Korean syllable does not send, and a prompt can be called back', async () => {
  const { page, model } = await openApp({ script: [say('네.')] });
  await promptBox(page).fill('고쳐');
  await promptBox(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  expect(await promptBox(page).inputValue()).toBe('고쳐');
  await page.keyboard.press('Enter');
  await page.getByText('네.').waitFor();
  expect(model.requests).toHaveLength(1);
  await page.keyboard.press('ArrowUp');
  await expect.poll(() => promptBox(page).inputValue()).toBe('고쳐');
});

test('@ completes a file, which the model is then shown, and / completes a command', async () => {
  const { page, model } = await openApp({ files: { 'docs/주간 보고.txt': 'WEEKLY-FIGURES' }, script: [say('Read.')] });
  await promptBox(page).fill('See @주간');
  await page.getByRole('option', { name: '주간 보고.txt' }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press('Tab');
  expect(await promptBox(page).inputValue()).toBe('See @"docs/주간 보고.txt" ');
  await page.keyboard.press('Enter');
  await page.getByText('Read.').waitFor();
  expect(JSON.stringify(model.requests)).toContain('WEEKLY-FIGURES');

  await promptBox(page).fill('/hel');
  await page.getByRole('option', { name: '/help' }).waitFor();
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Commands and keys' }).waitFor();
  expect(model.requests).toHaveLength(1);
});

test('a reply shows as it streams, a queued message can be taken back, and Esc stops the run', async () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const app = await openApp({ script: [{ stream }] });
  const { page } = app;
  await ask(page, 'Go.');
  stream.write('Half a **reply**');
  await page.getByText('reply', { exact: true }).waitFor();
  await ask(page, 'And another thing.');
  await button(page, 'Take it back').click();
  await page.getByText('And another thing.').waitFor({ state: 'hidden' });
  await promptBox(page).press('Escape');
  await page.getByText('You stopped this run.').waitFor();
  expect(app.model.requests).toHaveLength(1);
});

test('after a kill, the draft is there and the run offers Resume', async () => {
  const app = await openApp({ script: [{ stream: new PassThrough() }, say('Went on.')] });
  await ask(app.page, 'Go.');
  await app.model.asked(1);
  await promptBox(app.page).fill('쓰다 만 글');
  await expect.poll(async () => (await app.ax.draft(app.session)).text).toBe('쓰다 만 글');
  await app.start();
  await button(app.page, 'Resume').click();
  await app.page.getByText('Went on.').waitFor();
  expect(await promptBox(app.page).inputValue()).toBe('쓰다 만 글');
});

test('an attached image goes to the model, and another file is copied in only when the user agrees', async () => {
  const { page, model, folder } = await openApp({ script: [say('Seen.')] });
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Attach images or files').click();
  await (await chooser).setFiles([
    { name: 'shot.png', mimeType: 'image/png', buffer: await page.screenshot() },
    { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('notes') },
  ]);
  await page.getByRole('dialog').waitFor();
  expect(folder.has('notes.txt')).toBe(false);
  await button(page, 'Copy and attach').click();
  await button(page, 'Remove the image').waitFor();
  await expect.poll(() => promptBox(page).inputValue()).toBe('@notes.txt ');
  await button(page, 'Send').click();
  await page.getByText('Seen.').waitFor();
  expect(JSON.stringify(model.requests)).toContain('data:image/png;base64,');
});

test('a session is renamed from its menu, and found by its title', async () => {
  const app = await openApp();
  const { page } = app;
  await page.getByRole('main').getByRole('button', { name: 'Session actions' }).click();
  await page.getByRole('menuitem', { name: 'Rename' }).press('Enter');
  await page.getByRole('textbox', { name: 'Title' }).fill('월말 정산');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: '월말 정산' }).waitFor();
  await app.newSession();
  await page.getByRole('searchbox', { name: 'Search sessions' }).fill('정산');
  await expect
    .poll(() => page.getByRole('navigation').getByRole('listitem').first().textContent())
    .toContain('월말 정산');
});

test('/init asks the model for an AGENTS.md, with whatever follows it', async () => {
  const { page, model } = await openApp({ script: [say('Written.')] });
  await ask(page, '/init Mention the tests.');
  await page.getByText('Written.').waitFor();
  expect(JSON.stringify(model.requests[0].messages)).toMatch(/AGENTS\.md.*Mention the tests\./);
});

/** Runs in the page, on the prompt box. */
function hand(box, { type, text, file }) {
  const data = new DataTransfer();
  if (text) data.setData('text/plain', text);
  if (file) data.items.add(new File(['content'], file));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  box.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, options) : new DragEvent(type, options));
}

test.each(['!rm -r .', '/debug it'])(
  'a long paste of %s is a chip that outlasts a reload, and no command',
  async (first) => {
    const app = await openApp({ script: [say('Read.')] });
    const { page } = app;
    const text = `${first}\n${Array.from({ length: 99 }, (_, line) => `line ${line}`).join('\n')}`;
    await promptBox(page).evaluate(hand, { type: 'paste', text });
    await expect.poll(async () => (await app.ax.draft(app.session)).pastes).toEqual([text]);
    await page.reload();
    await button(page, 'Pasted text · 100 lines').click();
    await page.locator('pre', { hasText: 'line 98' }).waitFor();
    expect(await promptBox(page).inputValue()).toBe('');
    await promptBox(page).press('Enter');
    await page.getByText('Read.').waitFor();
    expect(JSON.stringify(app.model.requests[0].messages)).toContain(JSON.stringify(text).slice(1, -1));
    expect((await app.events()).filter(({ type }) => type.startsWith('skill'))).toEqual([]);
    await button(page, 'Show the whole message').waitFor();
  },
);

test.each(['paste', 'drop'])('a file that comes by %s is offered for the folder', async (type) => {
  const { page, folder } = await openApp();
  await promptBox(page).evaluate(hand, { type, file: '견적.txt' });
  await button(page, 'Copy and attach').click();
  await expect.poll(() => promptBox(page).inputValue()).toBe('@견적.txt ');
  expect(folder.text('견적.txt')).toBe('content');
});

test('the switch for reasoning is remembered', async () => {
  const { page } = await openApp({ script: [{ reasoning: 'Let me see.', text: 'Seen.' }] });
  await ask(page, 'Go.');
  await page.getByText('Seen.').waitFor();
  expect(await page.locator('.reasoning').count()).toBe(0);
  await ask(page, '/reasoning');
  await page.locator('.reasoning').waitFor();
  await page.reload();
  await page.locator('.reasoning', { hasText: 'Let me see.' }).waitFor();
});

test('a part of the screen that cannot be loaded says so, and costs nothing that was typed', async () => {
  const app = await openApp();
  const { page } = app;
  await promptBox(page).fill('쓰다 만 글');
  const script = readdirSync(join(DIST, 'assets')).find((name) => /^plan-panel-.*\.js$/.test(name));
  app.host.files.set(`assets/${script}`, null);
  await button(page, /^Plan$/).click();
  await page.getByText('This part of the screen could not be drawn').waitFor();
  expect(await promptBox(page).inputValue()).toBe('쓰다 만 글');
  app.host.files.delete(`assets/${script}`);
  await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()]);
  await expect.poll(() => promptBox(page).inputValue()).toBe('쓰다 만 글');
  await page.getByRole('tabpanel').getByText('No plan').waitFor();
});
