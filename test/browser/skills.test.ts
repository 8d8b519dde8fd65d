import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { firstRequest, MOST_BYTES } from '../../bench/driver/first-request.ts';
import { openApp, read, say } from '../driver/index.ts';
import { accessibilityFaults, button, promptBox } from './screen.ts';

test('the first request is small with every tool and skill, and a body that was never used loads offline', async () => {
  const app = await openApp({ offline: true });
  const full = await firstRequest(app, 'full');
  expect(full).toMatchObject({ tools: 12, skills: 40 });
  expect(full.bytes).toBeLessThanOrEqual(MOST_BYTES.full);
  expect((await firstRequest(app, 'compact')).bytes).toBeLessThan(MOST_BYTES.compact);

  await app.page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await app.page.context().close();
  await app.host.stop();
  await app.start();
  await app.send('/official-letter');
  expect(JSON.stringify(app.model.requests.at(-1))).toContain('/tmp/skills/official-letter/template.md');
});

test('the screen mends, imports and disables skills, and the prompt box completes them', async () => {
  const app = await openApp({ files: { '.ax/skills/audit/SKILL.md': '---\ndescription: Audits.\nGo.' } });
  const { page } = app;
  await page.getByRole('link', { name: 'Skills' }).click();
  await page.getByRole('combobox', { name: 'Folder' }).selectOption(app.workspace);
  await page.getByText('no closing ---').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Edit audit').click();
  await page.getByRole('dialog').getByRole('textbox').fill('---\ndescription: Audits.\n---\nGo.');
  await button(page, 'Save').click();
  await page.getByText('no closing ---').first().waitFor({ state: 'detached' });

  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Import a ZIP').click();
  const zip = zipSync({ 'memo/SKILL.md': strToU8('Write a memo.'), 'memo/form.txt': strToU8('THE-FORM') });
  await (await choosing).setFiles({ name: 'memo.zip', mimeType: 'application/zip', buffer: Buffer.from(zip) });
  await button(page, 'Delete memo').waitFor();
  await page.getByRole('searchbox', { name: 'Search skills' }).fill('회의록');
  await page.getByRole('switch', { name: 'Use meeting-minutes' }).click();
  await page.getByRole('switch', { checked: false }).waitFor();

  app.model.script = [read('/tmp/skills/memo/form.txt'), say('Done.')];
  await page.goto(app.url);
  await promptBox(page).fill('/memo');
  await page.getByRole('option', { name: /Write a memo/ }).waitFor();
  await app.send('/memo');
  expect(app.model.results()[0]).toContain('THE-FORM');
  expect(JSON.stringify(app.model.requests[0])).toContain('audit: Audits.');
  expect(JSON.stringify(app.model.requests[0])).not.toContain('meeting-minutes');
  expect(app.errors).toEqual([]);
});
