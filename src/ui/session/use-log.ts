import { useEffect, useMemo } from 'react';
import { ax } from '../../worker/connect.ts';
import { onNotices } from '../data/notices.ts';
import { useStore } from '../data/store.ts';
import { createLogWindow } from './log-window.ts';

/** The last `size` events of a session, and each one that follows. Without `size`, the whole log. */
export function useLog(session: string, size = 2 ** 31 - 1) {
  const log = useMemo(() => createLogWindow((options) => ax.page(session, options), size), [session, size]);
  useEffect(() => {
    void log.reload();
    return onNotices((notices) =>
      log.append(
        notices.flatMap((notice) => (notice.type === 'events' && notice.session === session ? notice.events : [])),
      ),
    );
  }, [log, session]);
  return { ...useStore(log.view), earlier: log.earlier, trim: log.trim };
}
