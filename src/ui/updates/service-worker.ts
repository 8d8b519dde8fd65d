import { messageSW, Workbox } from 'workbox-window';
import type { BuiltFile, Order } from '../../service-worker/protocol.ts';
import { isRunUnderWay } from '../../worker/sessions/lock.ts';
import { currentSettings } from '../app/appearance.ts';
import { createStore } from '../data/store.ts';

const LOOK_EVERY_MS = 60 * 60_000;

/** Whether a new version is installed and waits. */
export const updateWaiting = createStore(false);

/** False in development, and where the browser has service workers switched off or refuses this one. */
export const canWorkOffline = createStore(import.meta.env.PROD && 'serviceWorker' in navigator);

const ask = async (order: Order) => messageSW((await navigator.serviceWorker.ready).active as ServiceWorker, order);

export const missingFiles = (): Promise<BuiltFile[]> => ask({ type: 'list-missing' });
export const keepFile = (url: string): Promise<boolean> => ask({ type: 'keep', url });

/** Switches every tab to the waiting version, unless a run is under way in one of them. */
export async function applyUpdate(): Promise<void> {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!(await isRunUnderWay())) waiting?.postMessage({ type: 'SKIP_WAITING' } satisfies Order);
}

export async function reloadWhenIdle(): Promise<void> {
  // A run may have begun in the moment since the update was accepted.
  if (await isRunUnderWay()) setTimeout(reloadWhenIdle, 1000);
  else location.reload();
}

/** Someone whose model runs on this device counts on needing no network, for any part of the app. */
function keepAllForOnDeviceModel(): void {
  const look = async () => {
    if (!currentSettings.get()?.models.some(({ api }) => api === 'on-device')) return;
    stop();
    for (const { url } of await missingFiles()) await keepFile(url);
  };
  const stop = currentSettings.subscribe(look);
  void look();
}

export async function startServiceWorker(): Promise<void> {
  if (!canWorkOffline.get()) return;
  const workbox = new Workbox('./sw.js');
  const registration = await workbox
    .register()
    .catch(() => navigator.serviceWorker.getRegistration())
    .catch(() => undefined);
  if (!registration) return canWorkOffline.set(false);
  keepAllForOnDeviceModel();

  // The first version is "waiting" for a moment too, with none before it.
  const look = () => updateWaiting.set(Boolean(registration.waiting && registration.active));
  look();
  // Workbox stops listening after one update, and a tab can stay open through many.
  registration.addEventListener('updatefound', () => registration.installing?.addEventListener('statechange', look));
  registration.installing?.addEventListener('statechange', look);

  let hasVersion = Boolean(registration.active && navigator.serviceWorker.controller);
  workbox.addEventListener('controlling', () => {
    if (hasVersion || updateWaiting.get()) void reloadWhenIdle();
    hasVersion = true;
  });
  // With the host gone there is nothing to find.
  setInterval(() => workbox.update().catch(() => {}), LOOK_EVERY_MS);
}
