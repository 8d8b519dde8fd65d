import { expect, test } from 'vitest';
import { openApp } from '../driver/index.ts';
import { accessibilityFaults } from './screen.ts';
import { TOUR, tour } from './tour.ts';

const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 360, height: 740 };

/** Runs in the page. What scrolls sideways on purpose is left out. */
function tooWide() {
  const parts = document.querySelectorAll('html, .page, .session-middle, .tab-panel, .dialog-body, :popover-open');
  const fits = (part) => part.scrollWidth <= part.clientWidth + 1 && part.getBoundingClientRect().right <= innerWidth;
  return [...parts]
    .filter((part) => part.checkVisibility() && !fits(part))
    .map((part) => `too wide: ${part.className}`);
}

test('every screen can be reached by the keyboard, fits a phone, and has no fault that axe finds', async () => {
  const app = await openApp({ ...TOUR, viewport: LAPTOP });
  const { page } = app;
  await tour(app, async (screen) => {
    const found = await accessibilityFaults(page);
    await page.setViewportSize(PHONE);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    found.push(...(await page.evaluate(tooWide)));
    await page.setViewportSize(LAPTOP);
    expect.soft(found, screen).toEqual([]);
  });
  expect(app.errors).toEqual([]);
});
