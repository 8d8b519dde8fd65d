import type { PlainApp } from '../driver/plain-app.ts';

/** Notes when the prompt box is on screen and the worker has answered. It rides on the bridge's script. */
const WATCHER = `
window.readyAt ??= new Promise((resolve) => {
  const look = () => document.querySelector('textarea[aria-label="Message"]:enabled') && resolve();
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true, attributes: true });
  look();
}).then(() => ax.getSettings()).then(() => performance.now());`;

/** Longer than a browser takes to finish starting, and shorter than a person takes to type a prompt. */
export const PAUSE_MS = 3000;

const readyAt = (app: PlainApp) =>
  app.evaluate(async () => ({ origin: performance.timeOrigin, ms: (await Reflect.get(window, 'readyAt')) as number }));

/** Installs the app, as a first visit does. From then on it opens from its service worker's cache. */
export async function install(app: PlainApp): Promise<void> {
  app.host.files.set('bench/bridge.js', `${WATCHER}\n${app.host.files.get('bench/bridge.js')}`);
  await app.evaluate(async () => void (await navigator.serviceWorker.ready));
}

/** From starting the browser itself to ready to send. */
export async function openWithBrowser(app: PlainApp): Promise<number> {
  await app.kill();
  const since = Date.now();
  await app.start();
  const { origin, ms } = await readyAt(app);
  return origin + ms - since;
}

/** A browser that has finished starting comes to `url` from another site, so nothing of the app is alive. */
async function comeTo(app: PlainApp, url: string): Promise<void> {
  app.host.files.set('bench/away.html', `<script>setTimeout(() => location.replace('${url}'), ${PAUSE_MS})</script>`);
  await app.start(`${app.host.url.replace('127.0.0.1', 'localhost')}bench/away.html`);
}

/** From a navigation in the running browser to ready to send. */
export async function openInBrowser(app: PlainApp): Promise<number> {
  await comeTo(app, app.url);
  return (await readyAt(app)).ms;
}

/** The floor under that: a page that only draws a box, and hears from a worker that has opened a database. */
export async function openBarePage(app: PlainApp): Promise<number> {
  const worker = "indexedDB.open('bare').onsuccess = () => postMessage('')";
  const script = `const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(worker)}])));
window.readyAt = new Promise((resolve) => (worker.onmessage = () => requestAnimationFrame(() => resolve(performance.now()))));
window.ax = {};`;
  const page = `<base href="../"><textarea></textarea><script>${script}</script><script type="module" src="bench/bridge.js"></script>`;
  app.host.files.set('bench/bare.html', page);
  await comeTo(app, `${app.host.url}bench/bare.html`);
  return (await readyAt(app)).ms;
}
