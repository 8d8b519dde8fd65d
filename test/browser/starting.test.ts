import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../driver/host.ts';
import { openApp } from '../driver/index.ts';

test.each(['jest', 'vitest'])(
  '%s is loaded while the user types, and the relay is started without a request',
  async (runner) => {
    const app = await openApp({ files: { 'package.json': JSON.stringify({ scripts: { test: runner } }) } });
    await expect.poll(() => app.host.asked, { timeout: 60_000 }).toContain(`runtimes/${runner}.js`);
    expect(app.host.asked).toContain('relay.html');
    expect(await app.ax.traffic()).toEqual([]);
  },
);

test('a host that lacks the worker’s script gets a message, and a reload mends it once the script is back', async () => {
  const app = await openApp({ firstRun: true });
  const scripts = readdirSync(join(DIST, 'assets')).filter((name) => /^main-.*\.js$/.test(name));
  for (const name of scripts) app.host.files.set(`assets/${name}`, null);
  await app.page.reload();
  await app.page.getByText('The app could not start').waitFor();
  expect(await app.page.locator('code').innerText()).toContain('assets/main-');

  for (const name of scripts) app.host.files.delete(`assets/${name}`);
  await app.page.getByRole('button', { name: 'Reload' }).click();
  await app.page.getByRole('button', { name: /This device/ }).waitFor();
});

test('the Network page lists the host of an on-device model’s download', async () => {
  const url = 'https://models.corp.example/a.gguf';
  const app = await openApp({
    settings: { models: [{ id: 'local', api: 'on-device', name: 'a', sha256: 'a'.repeat(64), url }] },
  });
  await app.page.goto(`${app.host.url}#/settings/network`);
  const listed = app.page.getByRole('listitem').filter({ hasText: 'https://models.corp.example' });
  expect(await listed.innerText()).toContain('Model download');
});
