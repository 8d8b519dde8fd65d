import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { openApp, read, say, write } from '../driver/index.ts';

it('opens the runs behind a figure, and exports the report', async () => {
  const app = await openApp({ script: [write('a.txt', 'a'), say('Done.'), read('none')] });
  await app.send('Write it.');
  await app.send('Go round in circles.');
  await app.page.getByRole('link', { name: 'Insights' }).click();

  const downloading = app.page.waitForEvent('download');
  await app.page.getByRole('button', { name: 'Report (.md)' }).click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toContain('| 50% | 1 / 2 |');

  await app.page.getByRole('button', { name: 'Repeated-failure loops: 50%' }).click();
  await app.page
    .getByRole('dialog')
    .getByRole('link', { name: /Go round in circles/ })
    .click();
  await app.page.getByRole('textbox', { name: 'Message' }).waitFor();
  expect(app.errors).toEqual([]);
});
