import type { PlainApp } from './plain-app.ts';

/** Runs in the page. Resolves with each text of the header's progress, once it has gone. */
async function watch() {
  const seen = new Set<string>();
  for (;;) {
    const text = /(listing|indexing).*/.exec(document.querySelector('.session-folder')?.textContent ?? '')?.[0];
    if (text) seen.add(text);
    else if (seen.size > 0) return [...seen];
    else if (performance.now() > 90_000) throw new Error('The screen showed no progress of the indexing.');
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** Waits, after a start on a large folder, until the screen says that it is indexed. */
export const untilIndexed = (app: PlainApp) => app.evaluate(watch);
