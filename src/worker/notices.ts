import type { Notice } from './notice.ts';
import type { Services } from './services.ts';

/** One stream of notices for all tabs. A channel does not hear itself, so this tab's are handed over directly. */
export function createNotices(): Pick<Services, 'notify' | 'listen'> {
  const channel = new BroadcastChannel('ax-notices');
  const listeners = new Set<(notice: Notice) => void>();
  const deliver = (notice: Notice) => {
    for (const listener of listeners) listener(notice);
  };
  channel.onmessage = ({ data }) => deliver(data);
  return {
    notify(notice) {
      channel.postMessage(notice);
      deliver(notice);
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
