import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openApp, say } from '../driver/index.ts';
import { accessibilityFaults, ask, button } from './screen.ts';

async function view(page, name) {
  await button(page, /^Files$/).click();
  await page.getByRole('tabpanel').getByRole('button', { name }).first().click();
}

const previewOf = (page) => page.frameLocator('.preview-frame').frameLocator('#page');

test('an edited file keeps its encoding and line ends, and what was typed survives a kill', async () => {
  const cp949 = (hex) => Buffer.from(hex, 'hex');
  // 가, then 나, each on a line.
  const app = await openApp({ files: { 'memo.txt': cp949('b0a10d0ab3aa0d0a') } });
  await view(app.page, 'memo.txt');
  await button(app.page, /^Edit$/).click();
  await app.page.getByRole('textbox', { name: 'Text of memo.txt' }).fill('가\n다\n나\n');
  await app.page.getByText('CP949 · CRLF · Not saved yet').waitFor();
  expect(await accessibilityFaults(app.page)).toEqual([]);
  await expect.poll(async () => Object.keys(await app.ax.unsavedEdits(app.workspace))).toEqual(['memo.txt']);

  await app.start();
  await app.page
    .getByRole('button', { name: /^Files$/ })
    .or(app.page.getByRole('tab', { name: 'Files' }))
    .click();
  await button(app.page, 'Not saved yet').click();
  await app.page.getByRole('textbox', { name: 'Text of memo.txt' }).press('Control+s');
  await button(app.page, /^Edit$/).waitFor();
  expect(app.folder.bytes('memo.txt')).toEqual(cp949('b0a10d0ab4d90d0ab3aa0d0a'));
  expect(await app.ax.unsavedEdits(app.workspace)).toEqual({});
});

test('saving never overwrites what someone else wrote meanwhile, until the user has seen it', async () => {
  const { page, folder } = await openApp({ files: { 'a.js': 'one\n' } });
  await view(page, 'a.js');
  await button(page, /^Edit$/).click();
  await page.getByRole('textbox', { name: 'Text of a.js' }).fill('mine\n');
  folder.put('a.js', 'theirs, which is longer\n');
  await button(page, /^Save$/).click();
  await page.getByRole('alert').getByText('Your text is kept.').waitFor();
  expect(folder.text('a.js')).toBe('theirs, which is longer\n');
  await button(page, 'Compare').click();
  await page.getByRole('dialog').getByText('theirs').waitFor();
  await button(page, 'Replace the file').click();
  await expect.poll(() => folder.text('a.js')).toBe('mine\n');
});

test('a preview draws a page with the files beside it, and makes no connection', async () => {
  let connections = 0;
  const outside = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(outside.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void outside.close());
  const url = `http://127.0.0.1:${outside.address().port}/`;
  const html = `<link rel="stylesheet" href="look.css"><link rel="stylesheet" href="${url}a.css">
    <link rel="preconnect" href="${url}"><meta http-equiv="refresh" content="0; url=${url}">
    <h1>Sales</h1><img src="${url}a.png" alt=""><iframe src="${url}"></iframe><a href="${url}">More</a>
    <form action="${url}"><button>Order</button></form><script>fetch('${url}'); document.body.append('Ran')</script>`;
  const css = `@import "${url}b.css"; h1 { color: rgb(1, 2, 3); background: url(${url}b.png) }`;
  const { page } = await openApp({
    files: { 'site/index.html': html, 'site/look.css': css },
    script: [say(`\`\`\`html\n${html}\n\`\`\``)],
  });
  await view(page, 'site');
  await button(page, 'index.html').click();
  const heading = previewOf(page).getByRole('heading', { name: 'Sales' });
  expect(await heading.evaluate((element) => getComputedStyle(element).color)).toBe('rgb(1, 2, 3)');
  await page.getByText('Scripts do not run in the preview.').waitFor();
  await previewOf(page).getByRole('link', { name: 'More' }).click();
  await previewOf(page).getByRole('button', { name: 'Order' }).click();
  expect(await previewOf(page).locator('body').innerText()).not.toContain('Ran');
  await button(page, 'Show the source').click();
  await page.locator('.hljs-name').first().waitFor();

  await ask(page, 'Write a page.');
  await button(page, /^Preview$/).click();
  await heading.waitFor();
  expect(connections).toBe(0);
  // The listener does hear a connection that is made.
  await fetch(url).catch(() => {});
  expect(connections).toBe(1);
});
