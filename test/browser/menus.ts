import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import type { App } from '../driver/app.ts';

export const openSessionMenu = (page: Page) =>
  page.getByRole('main').getByRole('button', { name: 'Session actions' }).click();

export async function sessionAction(page: Page, name: string) {
  await openSessionMenu(page);
  await page.getByRole('menuitem', { name }).click();
}

/** Clicks, and gives the path of the file that the click saves. */
export async function downloadOf(app: App, button: Locator): Promise<string> {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  const path = join(app.scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function upload(button: Locator, path: string) {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(path);
}
