// A content policy governs what a page loads and fetches. This closes the roads out that it leaves open.

const openWindow = window.open.bind(window);

/** A blob's address has the origin of the page that made it, so downloads pass. */
const staysHere = (address: string | URL) => URL.parse(address, document.baseURI)?.origin === location.origin;

/** The one way to another site, for an address that the user has seen and agreed to. It gets no handle on the app. */
export function openOutside(address: string): void {
  if (/^(https?|mailto):$/.test(URL.parse(address)?.protocol ?? ''))
    openWindow(address, '_blank', 'noopener,noreferrer');
}

function stopLink(event: Event): void {
  const link = event.target instanceof Element ? event.target.closest('a, area') : null;
  const address = link?.getAttribute('href') ?? link?.getAttribute('xlink:href');
  if (address && !staysHere(address)) event.preventDefault();
}

/** Call once, before anything is drawn. */
export function guardPage(): void {
  for (const type of ['click', 'auxclick', 'dragstart']) addEventListener(type, stopLink, true);
  addEventListener('submit', (event) => event.preventDefault(), true);
  window.navigation?.addEventListener('navigate', (event) => {
    if (!staysHere(event.destination.url)) event.preventDefault();
  });

  const fix = (name: string, value: unknown) =>
    Object.defineProperty(window, name, { value, writable: false, configurable: false });
  fix('open', (address: string | URL = '', ...rest: string[]) =>
    address && staysHere(address) ? openWindow(address, ...rest) : null,
  );
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) fix(name, undefined);

  const noPrefetch = document.createElement('meta');
  noPrefetch.httpEquiv = 'x-dns-prefetch-control';
  noPrefetch.content = 'off';
  document.head.append(noPrefetch);
}
