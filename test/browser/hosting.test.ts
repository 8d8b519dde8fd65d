// Follows docs/administration.md, with the page's own nginx configuration and policy.
import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { App } from '../driver/app.ts';
import { freePort, ROOT, runCommand } from '../driver/command.ts';
import { diskFolder } from '../driver/disk.ts';
import { bash, edit, read, say } from '../driver/index.ts';
import { listener } from '../settings/services.ts';
import { accessibilityFaults, button } from './screen.ts';

const MANUAL = readFileSync(join(ROOT, 'docs/administration.md'), 'utf8');

/** The page's block in a language, with this test's addresses in place of the company's. */
function example(language: string, places: Record<string, string>): string {
  const block = MANUAL.split(`\`\`\`${language}\n`)[1]?.split('```')[0] ?? '';
  return Object.entries(places).reduce((text, [from, to]) => text.replaceAll(from, to), block);
}

async function startNginx(folder: string, server: string, origin: string) {
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  diskFolder(folder).put(
    'nginx.conf',
    `daemon off; pid nginx.pid; error_log stderr; events {}
     http { include /etc/nginx/mime.types; access_log off; ${spools.join(' ')} ${server} }`,
  );
  // Started by root, its workers run as nobody.
  chmodSync(folder, 0o755);
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  onTestFinished(() => void nginx.kill());
  await expect.poll(() => fetch(`${origin}/ax/`).then(({ status }) => status)).toBe(200);
}

const hasNginx = process.platform === 'linux' && spawnSync('nginx', ['-v']).status === 0;

test.runIf(hasNginx)('behind nginx, a run outlasts an update, and is audited by its hook and its link', async () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const script = [
    read('data/orders.csv'),
    { ...bash('npm test'), stream },
    edit('src/invoice.js', 'price + item', 'price * item'),
    say('Fixed the amount.'),
  ];
  const app = await App.create({ script });
  onTestFinished(() => app.close());
  const audited: object[] = [];
  const audit = await listener(({ body, response }) => audited.push(JSON.parse(body)) && response.end());
  const host = `127.0.0.1:${await freePort()}`;
  const places = {
    'https://ax.corp.example': `http://${host}`,
    'https://audit.corp.example': audit.origin,
    'http://127.0.0.1:8000': app.model.origin,
    'hr/**': 'data/**',
    '443 ssl': host,
    ssl_certificate: '# ssl_certificate',
    '/srv/www': join(app.scratch, 'www'),
  };
  const server = diskFolder(app.scratch, { 'policy.json': example('jsonc', places) });
  const site = join(app.scratch, 'www/ax');
  await runCommand('check', join(app.scratch, 'policy.json'));
  await runCommand('copy', site, '--policy', join(app.scratch, 'policy.json'));
  // The older version differs in its page.
  server.put('www/ax/index.html', server.text('www/ax/index.html').replace('<body', '<body data-version="older"'));
  server.put('www/ax/sw.js', server.text('www/ax/sw.js').replace(/"\w+"(?=,"url":"index\.html")/, '"older"'));
  await startNginx(app.scratch, example('nginx', places), `http://${host}`);

  const status = async (path: string, headers = {}) => (await fetch(`http://${host}/llm${path}`, { headers })).status;
  expect(await status('/v1/models')).toBe(200);
  expect(await status('/v1/models', { 'sec-fetch-site': 'cross-site' })).toBe(403);
  expect(await status('/tokenize')).toBe(404);

  await app.start({ url: `http://${host}/ax` });
  const { page } = app;
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await button(page, /Run the tests, find out why/).click();
  stream.write('Running the tests.');
  await page.getByRole('region', { name: 'Transcript' }).getByText('Running the tests.').waitFor();

  await runCommand('copy', site);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting))).toBe(true);
  stream.end();
  await page.getByRole('region', { name: 'Make this change?' }).getByRole('button', { name: /^1/ }).click();
  await page
    .locator('body[data-version=older]')
    .getByRole('article', { name: 'Receipt' })
    .getByText('Verified', { exact: true })
    .waitFor();
  await page.getByRole('button', { name: 'Update', exact: true }).click();
  await page.locator('body:not([data-version])').getByRole('article', { name: 'Receipt' }).waitFor();
  expect(audited).toMatchObject([{ tool: 'Edit', target: 'src/invoice.js', granted: true }]);

  const link = await app.ax.shareLink(page.url().split('/').at(-1) ?? '');
  await app.start({ profile: 'auditor', url: link });
  await app.page.getByRole('tab', { name: 'Audit' }).click();
  const lines = app.page.getByRole('tabpanel').getByRole('listitem');
  await lines.first().waitFor();
  expect(await lines.allTextContents()).toEqual(
    [
      /^A run began.*office · Ask first$/,
      /^Denied.*Read data\/orders.csv$/,
      /^Allowed · by the user.*Edit src\/invoice.js$/,
      /^Changed by the agent.*src\/invoice.js$/,
      /^Verified/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect(await accessibilityFaults(app.page)).toEqual([]);
  expect(app.errors).toEqual([]);
});
