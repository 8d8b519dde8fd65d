import { isGenuine } from './genuine.ts';
import type { BuiltFile } from './protocol.ts';

/** What stays the same of a file's address from one version to the next. */
const lineageOf = (url: string) => new URL(url).pathname.replace(/-[\w-]{8}(\.\w+)$/, '$1');

/** The files that are cached when first used. Each version keeps its own, so an open tab never gets a newer one's. */
export function heavyFiles(built: BuiltFile[], scope: string) {
  const openCache = () => caches.open(`ax-heavy-${scope}`);
  const cachedKeys = async () => (await (await openCache()).keys()).map(({ url }) => url);
  const files = built.map((file) => {
    const address = new URL(file.url, scope).href;
    return { ...file, address, key: file.revision ? `${address}?revision=${file.revision}` : address };
  });
  const byAddress = new Map(files.map((file) => [file.address, file]));
  type HeavyFile = (typeof files)[number];

  async function missing(): Promise<HeavyFile[]> {
    const cached = new Set(await cachedKeys());
    return files.filter(({ key }) => !cached.has(key));
  }

  async function download({ address, revision }: HeavyFile, init?: RequestInit): Promise<Response | undefined> {
    const response = await fetch(address, { cache: revision ? 'no-cache' : 'default', ...init }).catch(() => undefined);
    return response && isGenuine(address, response) ? response : undefined;
  }

  /** False when there is nothing to store, or no room for it. */
  async function store({ key }: HeavyFile, response: Response | undefined): Promise<boolean> {
    if (!response) return false;
    const storing = openCache().then((cache) => cache.put(key, response));
    return storing.then(
      () => true,
      () => false,
    );
  }

  const keep = async (file: HeavyFile, init?: RequestInit) => store(file, await download(file, init));

  return {
    find: (url: string) => byAddress.get(new URL(url, scope).href),
    missing,
    keep,

    async respond(file: HeavyFile, event: FetchEvent): Promise<Response> {
      const cached = await (await openCache()).match(file.key, { ignoreVary: true });
      if (cached) return cached;
      const response = await download(file);
      event.waitUntil(store(file, response?.clone()));
      return response ?? Response.error();
    },

    /** What worked offline before an update still does after it. */
    async renew() {
      const inUse = new Set((await cachedKeys()).map(lineageOf));
      const renewed = (await missing()).filter(({ address }) => inUse.has(lineageOf(address)));
      for (const file of renewed) if (!(await keep(file))) throw new Error(`${file.url} could not be cached.`);
    },

    /** What the first visit used before there was a service worker is still in the browser's HTTP cache. */
    async adopt() {
      await Promise.all((await missing()).map((file) => keep(file, { cache: 'only-if-cached', mode: 'same-origin' })));
    },

    async dropOutdated() {
      const current = new Set(files.map(({ key }) => key));
      const cache = await openCache();
      for (const key of await cachedKeys()) if (!current.has(key)) await cache.delete(key, { ignoreVary: true });
    },
  };
}
