import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { bash, call, openApp, read, say, together, write } from '../driver/index.ts';
import { accessibilityFaults, ask, button } from './screen.ts';

test('a reply loads nothing, holds no form, and asks before a link is opened', async () => {
  const app = await openApp();
  const { page, model } = app;
  const [image, link] = [`${model.origin}/a.png`, `${model.origin}/wiki?q=1`];
  const html = `<img src="${image}"> <form><input></form>`;
  model.script = [say(`![a](${image}) ${html} [the wiki](${link})\n\n~~~js\nlet a;\n~~~`)];
  await app.send();
  const transcript = page.getByRole('region', { name: 'Transcript' });
  await transcript.locator('.hljs-keyword').waitFor();
  expect(await transcript.locator('img, form, input, [href]').count()).toBe(0);
  await button(page, 'the wiki').click();
  expect(await page.getByRole('dialog').textContent()).toContain(link);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('cards open to their detail: folded reads, the whole output, a hook, a denial and a subagent', async () => {
  const app = await openApp({
    files: { 'a.txt': 'ALPHA', 'b.txt': 'BETA' },
    settings: {
      permissions: { defaultMode: 'acceptEdits', deny: ['Edit(hr/**)'] },
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'echo HOOK-SAID' }] }] },
    },
    script: [
      together(read('a.txt'), read('b.txt')),
      bash('seq 1 9000'),
      write('hr/pay.txt', 'x'),
      call('Agent', { description: 'Look around', prompt: 'Look.' }),
      say('SUBAGENT-SAID'),
      say('Finished.'),
    ],
  });
  const { page } = app;
  await app.send();
  await page.getByText('HOOK-SAID').waitFor();
  await page.getByText('Denied · your settings · Edit(hr/**)').waitFor();
  await button(page, /Subagent Look around/).click();
  await page.getByText('SUBAGENT-SAID').waitFor();
  await button(page, /2 reads/).click();
  await button(page, 'Read b.txt').click();
  await page.getByText('BETA').waitFor();
  await button(page, /Run seq 1 9000/).click();
  await button(page, 'Show the whole output').click();
  await page.getByText(/4499\s4500\s4501/).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(app.errors).toEqual([]);
});

test('a long session opens at its end with few rows drawn, and a receipt’s line jumps far back', async () => {
  const steps = 150;
  const files = Object.fromEntries(Array.from({ length: steps + 1 }, (_, index) => [`${index}.txt`, `${index}`]));
  const app = await openApp({
    files,
    script: (_, index) => {
      if (index === 0) return write('early.md', 'WRITTEN-EARLY');
      return index > steps ? say('THE-END') : { ...read(`${index}.txt`), text: `Step ${index}.` };
    },
  });
  await app.send('THE-START');
  const { page } = app;
  await page.reload();
  await page.getByText('THE-END').waitFor();
  expect(await page.getByText(/^Step \d+\.$/).count()).toBeLessThan(steps / 3);
  await page
    .getByRole('article', { name: 'Receipt' })
    .getByRole('button', { name: /^early.md/ })
    .click();
  await expect.poll(async () => (await page.getByText('WRITTEN-EARLY').boundingBox())?.y).toBeLessThan(400);
  await button(page, 'Latest').click();
  await page.getByText('THE-END').waitFor();

  await page.reload();
  const transcript = page.getByRole('region', { name: 'Transcript' });
  await transcript.getByText('THE-END').hover();
  await expect.poll(() => page.mouse.wheel(0, -3000).then(() => transcript.getByText('THE-START').count())).toBe(1);
});

test('the transcript follows a stream until the user scrolls up', async () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const { page } = await openApp({ script: [{ stream }] });
  const transcript = page.getByRole('region', { name: 'Transcript' });
  const below = () => transcript.evaluate((element) => element.scrollHeight - element.scrollTop - element.clientHeight);
  const more = async (from: number) => {
    stream.write(Array.from({ length: 60 }, (_, index) => `Line ${from + index}.\n\n`).join(''));
    // A line is an element of its own only once Markdown has loaded, which changes the height.
    await page.getByText(`Line ${from + 59}.`, { exact: true }).waitFor();
  };
  await ask(page, 'Go.');
  await more(0);
  await expect.poll(below).toBeLessThan(2);
  await transcript.hover();
  await page.mouse.wheel(0, -200);
  await button(page, 'Latest').waitFor();
  await more(60);
  expect(await below()).toBeGreaterThan(1000);
});

test('a retry is shown, and a rewind takes the later messages off the screen', async () => {
  const app = await openApp({ script: [say('KEPT'), { error: { status: 503, message: 'Busy' } }, say('TAKEN-BACK')] });
  const { page } = app;
  await app.send('One.');
  const { length } = await app.events();
  await app.send('Two.');
  await button(page, /Retrying.*Busy/).waitFor();
  await page.getByText('TAKEN-BACK').waitFor();
  await app.ax.rewind(app.session, length);
  await page.getByText('TAKEN-BACK').waitFor({ state: 'hidden' });
  await page.getByText('KEPT').waitFor();
});
