// How long the launcher takes from a key to that key's results, in the built app, on a folder of many files.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { call, say } from '../test/driver/replies.ts';
import { madeUpPaths, TYPED } from './driver/paths.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median, percentile } from './driver/statistics.ts';

const FILES = Number(process.argv[2] ?? 50_000);
const ROUNDS = 5;

/** Runs in the page. Resolves once the folder is listed. */
async function open(): Promise<number> {
  while (!document.querySelector('textarea')) await new Promise(requestAnimationFrame);
  const started = performance.now();
  dispatchEvent(new KeyboardEvent('keydown', { key: 'k', ctrlKey: true }));
  while (!document.querySelector('.launcher [aria-busy="false"]')) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}

/** Runs in the page. Each time is from the input until every source has answered it and the rows are laid out. */
async function type(steps: string[]): Promise<{ ms: number; files: number }[]> {
  const [box, list] = [document.querySelector('.launcher input'), document.querySelector('.launcher [role="listbox"]')];
  if (!(box instanceof HTMLInputElement) || !list) throw new Error('The launcher is not open.');
  const results = [];
  for (const text of steps) {
    await new Promise((resolve) => setTimeout(resolve, 80));
    box.select();
    const started = performance.now();
    document.execCommand('insertText', false, text);
    await new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => {
        if (list.ariaBusy !== 'false') return;
        observer.disconnect();
        resolve();
      });
      observer.observe(list, { attributeFilter: ['aria-busy'] });
    });
    list.getBoundingClientRect();
    results.push({ ms: performance.now() - started, files: list.querySelectorAll('.lucide-file').length });
  }
  return results;
}

await withPlainApp({}, async (app) => {
  await app.kill();
  for (const path of madeUpPaths(FILES)) {
    mkdirSync(dirname(join(app.folder.path, path)), { recursive: true });
    writeFileSync(join(app.folder.path, path), '');
  }
  await app.start();
  console.log(`First opening after a start, which lists ${FILES} files: ${Math.round(await app.evaluate(open))} ms`);
  const measure = async () => {
    const rows: Record<string, unknown> = {};
    for (const [name, steps] of Object.entries(TYPED)) {
      const results = await app.evaluate(type, Array.from({ length: ROUNDS }, () => steps).flat());
      const times = results.map(({ ms }) => ms);
      rows[name] = {
        'median ms': Number(median(times).toFixed(1)),
        'p95 ms': Number(percentile(times, 0.95).toFixed(1)),
        'files listed at the end': results.at(-1)?.files,
      };
    }
    return rows;
  };
  console.log('Straight after the start, while the folder may still be being read for Grep:');
  console.table(await measure());
  // A search ends only once that reading has.
  app.model.script = [call('Grep', { pattern: 'no such text' }), say('Done.')];
  await app.send();
  console.log('With the folder read. A frame is 16.7 ms:');
  console.table(await measure());
});
