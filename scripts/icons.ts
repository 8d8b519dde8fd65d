// Draws the app's PNG icons again from public/icon.svg.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { browserPath, FLAGS } from '../test/driver/browser.ts';
import { appManifest, ICONS } from './app-manifest.ts';

const svg = readFileSync('public/icon.svg', 'utf8');
const browser = await chromium.launch({ executablePath: browserPath(), args: FLAGS });
try {
  for (const { src, size, purpose } of ICONS) {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    // A mask may cut away all but the middle circle, four fifths wide.
    const filled = purpose === 'maskable' ? `padding: 13%; background: ${appManifest.theme_color}` : '';
    await page.setContent(`<body style="display: grid; margin: 0; ${filled}">${svg}`);
    await page.screenshot({ path: `public/${src}`, omitBackground: true });
  }
} finally {
  await browser.close();
}
