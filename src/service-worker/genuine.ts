/** Many hosts answer a missing file with `index.html`. Cached in a script's place, it would break the app for good. */
export const isGenuine = (url: string, response: Response): boolean =>
  response.status === 200 &&
  (new URL(url).pathname.endsWith('.html') || !response.headers.get('content-type')?.includes('text/html'));
