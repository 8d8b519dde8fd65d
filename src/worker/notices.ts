import type { Notice } from './notice.ts';
import type { Services } from './services.ts';

/** What a run tells in a stream is sent on at most this often, since each message wakes a thread in every tab. */
const GATHER_MS = 30;
const STREAMED: Notice['type'][] = ['events', 'delta', 'progress'];

/** One stream of notices for all tabs and for this tab's page. This worker's listeners hear its own at once. */
export function createNotices(page: MessagePort): Pick<Services, 'notify' | 'listen'> {
  const channel = new BroadcastChannel('ax-notice-batches');
  const listeners = new Set<(notice: Notice) => void>();
  const deliver = (notice: Notice) => {
    for (const listener of listeners) listener(notice);
  };
  let unsent: Notice[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function send(): void {
    clearTimeout(timer);
    timer = undefined;
    if (unsent.length === 0) return;
    page.postMessage(unsent);
    channel.postMessage(unsent);
    unsent = [];
  }

  channel.onmessage = ({ data }: MessageEvent<Notice[]>) => {
    send();
    page.postMessage(data);
    for (const notice of data) deliver(notice);
  };
  return {
    notify(notice) {
      unsent.push(notice);
      if (STREAMED.includes(notice.type)) timer ??= setTimeout(send, GATHER_MS);
      else send();
      deliver(notice);
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
