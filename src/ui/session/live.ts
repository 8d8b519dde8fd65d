import type { Delta } from '../../agent/ports/model.ts';
import type { Notice } from '../../worker/notice.ts';

/** The key of the main agent, among threads and calls. */
export const MAIN = '';

/** What is under way, and not yet in the log. */
export interface Live {
  /** By thread. */
  replies: Record<string, Partial<Record<Delta['kind'], string>> | undefined>;
  /** By call. */
  progress: Record<string, string | undefined>;
}

export const NOTHING_LIVE: Live = { replies: {}, progress: {} };

const without = <Value>(record: Record<string, Value>, key: string) => {
  const { [key]: _, ...rest } = record;
  return rest;
};

export function nextLive(live: Live, notice: Notice): Live {
  switch (notice.type) {
    case 'delta': {
      const { thread = MAIN, delta } = notice;
      const reply = live.replies[thread];
      const longer = { ...reply, [delta.kind]: (reply?.[delta.kind] ?? '') + delta.text };
      return { ...live, replies: { ...live.replies, [thread]: longer } };
    }
    case 'progress':
      return { ...live, progress: { ...live.progress, [notice.call ?? MAIN]: notice.text } };
    case 'driving':
      return notice.driving ? live : NOTHING_LIVE;
    case 'events':
      return notice.events.reduce(
        ({ replies, progress }, event): Live => {
          if (event.type === 'run-ended' || event.type === 'run-resumed') return NOTHING_LIVE;
          if (event.type === 'call-finished') return { replies, progress: without(progress, event.call) };
          const retried = event.type === 'decision-made' && event.call === undefined;
          const ended = retried || event.type === 'model-replied' || event.type === 'history-compacted';
          return { replies: ended ? without(replies, event.thread ?? MAIN) : replies, progress };
        },
        { ...live, progress: without(live.progress, MAIN) },
      );
    default:
      return live;
  }
}
