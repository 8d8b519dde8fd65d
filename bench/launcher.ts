// How long the launcher takes from a key to that key's results, in the built app, on a usual folder and on one ten times its size.
import { madeUpPaths, TYPED } from './driver/paths.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { report, type Side } from './driver/report.ts';

const FILES = Number(process.argv[2] ?? 50_000);
const ROUNDS = 2;

/** Runs in the page. Resolves once the folder is listed. */
async function open(): Promise<void> {
  while (!document.querySelector('textarea')) await new Promise(requestAnimationFrame);
  dispatchEvent(new KeyboardEvent('keydown', { key: 'k', ctrlKey: true }));
  while (!document.querySelector('.launcher [aria-busy="false"]')) await new Promise(requestAnimationFrame);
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

const sides = await withPlainApp({ hosted: { 'sw.js': null } }, async (app) => {
  const sides = [];
  for (const count of [FILES / 10, FILES]) {
    await app.kill();
    for (const path of madeUpPaths(count)) app.folder.put(path, '');
    await app.start();
    await app.evaluate(open);
    const steps = Object.values(TYPED).flat();
    const results = await app.evaluate(type, Array.from({ length: ROUNDS }, () => steps).flat());
    if (!results.some(({ files }) => files > 0)) throw new Error('The launcher listed no file.');
    sides.push({ name: `${count.toLocaleString('en')} files`, samples: results.map(({ ms }) => ms) });
  }
  return sides;
});
const [against, ours] = sides as [Side, Side];
report([{ work: 'A key in the launcher, until its results show', unit: 'ms', ours, against, goal: { ratio: 10 } }]);
