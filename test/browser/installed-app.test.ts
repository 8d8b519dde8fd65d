import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { DIST } from '../driver/host.ts';
import { openApp, say, write } from '../driver/index.ts';
import { accessibilityFaults, button, promptBox } from './screen.ts';

test('the browser finds the manifest sound and installable, and each icon is of its stated size', async () => {
  const { page } = await openApp({ firstRun: true });
  const devTools = await page.context().newCDPSession(page);
  const { errors, manifest } = await devTools.send('Page.getAppManifest');
  expect([errors, (await devTools.send('Page.getInstallabilityErrors')).installabilityErrors]).toEqual([[], []]);
  expect(manifest.shortcuts).toHaveLength(3);

  const { icons } = JSON.parse(readFileSync(join(DIST, 'manifest.webmanifest'), 'utf8'));
  for (const { src, sizes } of icons.filter(({ type }: { type: string }) => type === 'image/png')) {
    const png = readFileSync(join(DIST, src));
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test('a file from “Open with” starts a session on a copy, and a shortcut opens its page', async () => {
  const { page, host } = await openApp();
  // Stands in for the system, which a test cannot ask to launch the app.
  await page.addInitScript(() => {
    const setConsumer = (launch: unknown) => Object.assign(window, { launch });
    Object.defineProperty(window, 'launchQueue', { value: { setConsumer } });
  });
  await page.reload();
  await page.waitForFunction(() => 'launch' in window);
  await page.evaluate(`launch({ files: [{ getFile: async () => new File(['지점,매출'], '매출.csv') }] })`);
  await page.getByRole('heading', { name: /매출/ }).first().waitFor();
  await promptBox(page).waitFor();
  await page.getByRole('button', { name: 'Files', exact: true }).click();
  await button(page, '매출.csv').first().waitFor();

  await page.evaluate(`launch({ files: [], targetURL: '${host.url}#/shared' })`);
  await page.waitForURL(/#\/shared$/);
});

const shown = (page: Page) =>
  page.evaluate(async () => {
    const notifications = await (await navigator.serviceWorker.ready).getNotifications();
    return notifications.map(({ title, body }) => title + body);
  });

/** Playwright keeps every page focused, so the page is told otherwise. */
const setFocus = (page: Page, focused: boolean) =>
  page.evaluate((focused) => {
    document.hasFocus = () => focused;
    dispatchEvent(new Event(focused ? 'focus' : 'blur'));
  }, focused);

test('a run that halts while the user is elsewhere is notified, in fixed words, until they come back', async () => {
  const script = [say('Hello.'), write('secret-plan.txt', 'a'), say('Done.'), say('Again.')];
  const app = await openApp({ offline: true, script, settings: { permissions: { defaultMode: 'default' } } });
  const { page } = app;
  await page.context().grantPermissions(['notifications']);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await app.send();
  await page.getByText('Hello.').waitFor();
  expect(await shown(page)).toEqual([]);

  await setFocus(page, false);
  await app.send();
  await expect.poll(() => shown(page)).toEqual(['A run needs your approval']);
  await app.answer(true);
  await expect.poll(() => shown(page)).toEqual([expect.stringMatching(/^A run has ended: \w+$/)]);
  await setFocus(page, true);
  await expect.poll(() => shown(page)).toEqual([]);

  await app.ax.updateSettings({ notifications: 'titled' });
  await setFocus(page, false);
  await app.send();
  await expect.poll(() => shown(page)).toEqual([expect.stringContaining('Do the task')]);
});

test('on plain HTTP from another host, the page says what is wrong and who can mend it', async () => {
  const { page, host, errors } = await openApp({ firstRun: true });
  // Answered here, so that the name is never looked up.
  await page.route('http://ax.test/**', async (route) =>
    route.fulfill({
      response: await route.fetch({ url: route.request().url().replace('http://ax.test', host.origin) }),
    }),
  );
  await page.goto(host.url.replace(host.origin, 'http://ax.test'));
  await page.getByRole('heading', { name: 'AX Copilot needs a secure address' }).waitFor();
  await page.getByText('Serve the same files over HTTPS').waitFor();
  expect([errors, await accessibilityFaults(page)]).toEqual([[], []]);
});
