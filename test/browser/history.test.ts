import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bash, openApp, say } from '../driver/index.ts';

const script = ({ messages }: { messages: { role: string; content: unknown }[] }) => {
  const last = messages.at(-1);
  const word = /WRITE (\w+)/.exec(String(last?.content))?.[1];
  return last?.role === 'user' && word ? bash(`echo ${word} | tee a.txt > b.txt`) : say('Done.');
};

async function afterOnePrompt() {
  const app = await openApp({ files: { 'a.txt': 'start\n' }, script });
  await app.send('WRITE one');
  const { page } = app;
  const choose = async (action: RegExp) => {
    const prompt = page.locator('.item', { hasText: 'WRITE one' });
    await prompt.hover();
    await prompt.getByRole('button', { name: 'Actions for this step' }).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  const confirm = async (name: string) => {
    await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  };
  return { app, page, choose, confirm };
}

it('a rewind keeps a file that the user has edited, and can be undone', async () => {
  const { app, page, choose, confirm } = await afterOnePrompt();
  app.folder.put('b.txt', 'by hand');
  await choose(/Rewind/);
  await page.getByText('1 file changed outside this session').waitFor();
  await confirm('Rewind');
  expect([app.folder.text('a.txt'), app.folder.text('b.txt')]).toEqual(['start\n', 'by hand']);

  await page.getByRole('button', { name: 'Undo' }).click();
  await confirm('Undo');
  await page.locator('.item', { hasText: 'WRITE one' }).waitFor();
  expect([app.folder.text('a.txt'), app.errors]).toEqual(['one\n', []]);
});

it('an edited prompt takes the place of the old one', async () => {
  const { app, page, choose, confirm } = await afterOnePrompt();
  await choose(/Edit and retry/);
  await page.getByRole('textbox', { name: 'Your message' }).fill('WRITE two');
  await confirm('Send again');
  await app.model.asked(4);
  expect(app.folder.text('a.txt')).toBe('two\n');
  expect(JSON.stringify(app.model.requests.at(-1))).not.toContain('WRITE one');
});

it('the Changes panel exports a patch and reverts one file, and a fork starts with the same changes', async () => {
  const { app, page, confirm } = await afterOnePrompt();
  const fork = await app.ax.fork(app.session);
  expect(await app.ax.sessionChanges(fork)).toEqual(await app.ax.sessionChanges(app.session));

  await page
    .getByRole('button', { name: 'Changes' })
    .or(page.getByRole('tab', { name: 'Changes' }))
    .first()
    .click();
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export patch' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toContain('-start\n+one\n');
  await page.getByRole('button', { name: 'Revert b.txt' }).click();
  await confirm('Revert');
  await page.getByText('1 file changed').waitFor();
  expect([app.folder.text('a.txt'), app.folder.has('b.txt')]).toEqual(['one\n', false]);
});
