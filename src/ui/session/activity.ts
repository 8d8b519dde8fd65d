// What the worker has told this tab of every session, so that a session opened in mid-reply shows the whole reply.
import type { Summary } from '../../agent/log/summary.ts';
import { onNotices } from '../data/notices.ts';
import { createStore, type Store } from '../data/store.ts';
import { translate } from '../i18n/language.ts';
import { showShare } from '../kit/toast.tsx';
import { type Live, NOTHING_LIVE, nextLive } from './live.ts';
import { messages } from './messages.ts';

interface News {
  summary?: Summary;
  driving?: boolean;
  fault?: string;
}

/** By session. */
export const news = createStore<Record<string, News | undefined>>({});

/** By workspace, while its index is being built. */
export const indexing = createStore<Record<string, { files: number; total: number } | undefined>>({});

const lives = new Map<string, Store<Live>>();

export function liveOf(session: string): Store<Live> {
  const live = lives.get(session) ?? createStore(NOTHING_LIVE);
  lives.set(session, live);
  return live;
}

export const tell = (session: string, latest: News): void =>
  news.set({ ...news.get(), [session]: { ...news.get()[session], ...latest } });

/** A summary that was read, or a later one that was heard. */
export const freshest = (read: Summary, heard: Summary | undefined): Summary =>
  heard && heard.seq > read.seq ? heard : read;

onNotices((notices) => {
  for (const notice of notices) {
    if (notice.type === 'indexing') indexing.set({ ...indexing.get(), [notice.workspace]: notice.progress });
    if (notice.type === 'writing') showShare(translate(messages).writing, notice.files / notice.total);
    if (!('session' in notice)) continue;
    const live = liveOf(notice.session);
    live.set(nextLive(live.get(), notice));
    if (notice.type === 'events') tell(notice.session, { summary: notice.summary });
    if (notice.type === 'fault') tell(notice.session, { fault: notice.message });
    if (notice.type === 'driving')
      tell(notice.session, notice.driving ? { driving: true, fault: undefined } : { driving: false });
  }
});
