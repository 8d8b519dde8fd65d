import { addPlugins, precacheAndRoute } from 'workbox-precaching';
import { isGenuine } from './genuine.ts';
import { heavyFiles } from './heavy-files.ts';
import { isolatedIfWanted } from './isolation.ts';
import type { BuiltFile, Destination, Order } from './protocol.ts';

declare const self: ServiceWorkerGlobalScope;

// Only the build's own files are answered here. `policy.json` is not among them, so it always comes from the host.
const built = self.__WB_MANIFEST as BuiltFile[];
const heavy = heavyFiles(
  built.filter((file) => file.heavy),
  self.registration.scope,
);

addPlugins([
  { cacheWillUpdate: async ({ request, response }) => (isGenuine(request.url, response) ? response : null) },
  { handlerWillRespond: ({ request, response }) => isolatedIfWanted(request, response) },
]);
precacheAndRoute(
  built.filter((file) => !file.heavy),
  { ignoreURLParametersMatching: [/./] },
);

const isFirstVersion = !self.registration.active;

self.addEventListener('install', (event) => event.waitUntil(heavy.renew()));

self.addEventListener('activate', (event) => {
  event.waitUntil(self.clients.claim().then(isFirstVersion ? heavy.adopt : heavy.dropOutdated));
});

self.addEventListener('fetch', (event) => {
  const file = event.request.method === 'GET' && heavy.find(event.request.url);
  if (file) event.respondWith(heavy.respond(file, event));
});

async function obey(order: Order): Promise<unknown> {
  switch (order.type) {
    case 'list-missing':
      return heavy.missing();
    case 'keep': {
      const file = heavy.find(order.url);
      return file ? heavy.keep(file) : false;
    }
    case 'SKIP_WAITING':
      return self.skipWaiting();
  }
}

self.addEventListener('message', (event) => {
  event.waitUntil(obey(event.data).then((answer) => event.ports[0]?.postMessage(answer)));
});

async function showSession(destination: Destination): Promise<unknown> {
  const { scope } = self.registration;
  const address = `${scope}#/session/${destination.session}`;
  const tabs = (await self.clients.matchAll({ type: 'window' })).filter(({ frameType }) => frameType === 'top-level');
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  if (!tab) return self.clients.openWindow(address);
  // Told rather than navigated, since a reload would cut short whatever runs in it.
  tab.postMessage(destination);
  return tab.focus();
}

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showSession(event.notification.data));
});
