import type { PlainApp } from '../driver/plain-app.ts';

/** Notes when the prompt box is on screen and the worker has answered. It rides on the bridge's script. */
const WATCHER = `
window.readyAt = new Promise((resolve) => {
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

/** From a navigation in the running browser to ready to send. It comes from another site, so nothing of the app is alive. */
export async function openInBrowser(app: PlainApp): Promise<number> {
  const leave = `setTimeout(() => location.replace('${app.url}'), ${PAUSE_MS})`;
  app.host.files.set('bench/away.html', `<script>${leave}</script>`);
  await app.start(`${app.host.url.replace('127.0.0.1', 'localhost')}bench/away.html`);
  return (await readyAt(app)).ms;
}
