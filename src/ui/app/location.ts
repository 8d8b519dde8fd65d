import { useSyncExternalStore } from 'react';

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** For `#/settings/models`, the name is `settings` and the rest is `models`. */
export function useLocation(): { name: string; rest: string } {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [name = '', ...rest] = hash.slice('#/'.length).split('/');
  return { name, rest: rest.join('/') };
}

/** Goes to `#/<path>`. */
export function navigate(path: string): void {
  location.hash = `/${path}`;
}
