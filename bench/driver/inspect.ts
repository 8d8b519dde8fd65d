import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer, { type CDPSession, type Page } from 'puppeteer-core';
import type { PlainApp } from './plain-app.ts';

/** Lets `inspect` attach from the next start on. */
export const allowInspection = (app: PlainApp) => app.flags.push('--remote-debugging-port=0');

/** A DevTools client is attached only while `look` runs. */
async function inspect<Result>(app: PlainApp, look: (page: Page) => Promise<Result>): Promise<Result> {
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

async function residentMegabytes(page: Page): Promise<number> {
  const client = await page.browser().target().createCDPSession();
  const { processInfo } = await client.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return Math.max(...sizes.trim().split('\n').map(Number)) / 1024;
}

/** Once garbage is collected: the heaps of the page and its workers, and all that the app's process takes of the machine. */
export const footprintOf = (app: PlainApp) =>
  inspect(app, async (page) => {
    const clients = [await page.createCDPSession(), ...page.workers().map(({ client }) => client)];
    const heaps = await Promise.all(clients.map(megabytesIn));
    const megabytes = heaps.reduce((sum, each) => sum + each, 0);
    return { megabytes, resident: await residentMegabytes(page), workers: clients.length - 1 };
  });
