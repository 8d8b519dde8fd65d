import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer, { type CDPSession, type Page } from 'puppeteer-core';
import type { PlainApp } from './plain-app.ts';

/** Lets `inspect` attach from the next start on. */
export const allowInspection = (app: PlainApp) => app.flags.push('--remote-debugging-port=0');

/** A DevTools client is attached only while `look` runs. */
export async function inspect<Result>(app: PlainApp, look: (page: Page) => Promise<Result>): Promise<Result> {
  const [port] = readFileSync(join(app.profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const browser = await puppeteer.connect({ browserURL: `http://127.0.0.1:${port}`, defaultViewport: null });
  try {
    const [page] = await browser.pages();
    if (!page) throw new Error('The browser shows no page.');
    return await look(page);
  } finally {
    await browser.disconnect();
  }
}

async function megabytesIn(client: CDPSession): Promise<number> {
  await client.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await client.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize + embedderHeapUsedSize) / 2 ** 20;
}

/** What the page and each of its workers hold once their garbage is collected, buffers and the DOM included. */
export const footprintOf = (app: PlainApp) =>
  inspect(app, async (page) => {
    const own = await megabytesIn(await page.createCDPSession());
    const workers = await Promise.all(page.workers().map(({ client }) => megabytesIn(client)));
    return {
      megabytes: workers.reduce((sum, each) => sum + each, own),
      workers: workers.length,
      each: [own, ...workers],
    };
  });
