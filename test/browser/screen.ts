import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';

export const promptBox = (page: Page) => page.getByRole('textbox', { name: 'Message' });

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name });

export async function ask(page: Page, text: string): Promise<void> {
  await promptBox(page).fill(text);
  await promptBox(page).press('Enter');
}

const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** What axe finds on the page as it stands, in dark and in light. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe);
  const faults = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the two.
    const runOnly = colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    const options = JSON.stringify({ preload: false, resultTypes: ['violations'], runOnly });
    const violations = await page.evaluate<AxeResults['violations']>(
      `axe.run(${options}).then((all) => all.violations)`,
    );
    faults.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} (${colorScheme}): ${html}`)));
  }
  return faults;
}
