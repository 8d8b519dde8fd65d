// The script that a first visit waits for before the prompt box works.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { App } from '../test/driver/app.ts';
import { DIST } from '../test/driver/host.ts';
import { report } from './driver/report.ts';

const MOST_KILOBYTES = 250;
/** The page's entry, the worker's, and the home screen. */
const ENTRIES = /^(index|main|home-page)-/;

const scripts = readdirSync(join(DIST, 'assets')).filter((name) => name.endsWith('.js'));
const sourceOf = (name: string) => readFileSync(join(DIST, 'assets', name), 'utf8');

const needed = new Set(scripts.filter((name) => ENTRIES.test(name)));
for (const name of needed)
  for (const [, imported = ''] of sourceOf(name).matchAll(/(?:from|import)"\.\/([^"]+)"/g)) needed.add(imported);

const app = await App.create({ firstRun: true, hosted: { 'sw.js': null } });
try {
  await app.open();
  const { baseUrl } = app.model;
  await app.ax.updateSettings({ models: [{ id: 'scripted', api: 'openai-chat', name: 'scripted', baseUrl }] });
  await app.openFolder(app.folder.path);
  // The proof that these are enough: no other script ever arrives.
  await app.page.route('**/assets/*.js', (route) => {
    if (needed.has(route.request().url().split('/').at(-1) ?? '')) return route.continue();
  });
  await app.page.reload();
  await app.page
    .getByRole('button', { name: /project/ })
    .first()
    .click();
  const box = app.page.getByRole('textbox', { name: 'Message' });
  await box.fill('Hello');
  await app.page.getByRole('button', { name: 'Send' }).click({ trial: true });
} finally {
  await app.close();
}

const bytes = [...needed].reduce((sum, name) => sum + gzipSync(sourceOf(name), { level: 9 }).length, 0);
report([
  {
    work: 'Gzipped script before the prompt box works',
    unit: 'KB',
    ours: { name: 'AX Copilot', samples: [bytes / 1000] },
    goal: { atMost: MOST_KILOBYTES },
  },
]);
