import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../agent/failure.ts';
import type { Notice } from '../../worker/notice.ts';
import { onNotices } from './notices.ts';

type Topic = Extract<Notice, { type: 'changed' }>['what'];

/** Both are unset while the first read is under way. */
export interface Query<Value> {
  value?: Value;
  error?: string;
}

/**
 * Reads again when `inputs` (plain JSON) change, or when the worker says that one of `topics` has. A refresh keeps
 * the old value on the screen; new inputs do not, and a slow answer never replaces a later one.
 */
export function useQuery<Value>(
  read: () => Promise<Value>,
  inputs: unknown[] = [],
  topics: Topic[] = [],
): Query<Value> {
  const key = JSON.stringify(inputs);
  const [result, setResult] = useState<Query<Value> & { key: string }>();
  const readNow = useEffectEvent(async () => read());
  const concerns = useEffectEvent((notice: Notice) => notice.type === 'changed' && topics.includes(notice.what));

  useEffect(() => {
    let wanted = true;
    let asked = 0;
    // One read at a time: news that comes during a slow one costs one more, however much of it there is.
    const refresh = async () => {
      if (++asked > 1) return;
      while (wanted && asked > 0) {
        asked = 1;
        const outcome = await readNow().then(
          (value) => ({ value }),
          (error) => ({ error: messageOf(error) }),
        );
        if (wanted) setResult({ key, ...outcome });
        asked--;
      }
    };
    void refresh();
    const stop = onNotices((notices) => {
      if (notices.some((notice) => concerns(notice))) void refresh();
    });
    return () => {
      wanted = false;
      stop();
    };
  }, [key]);

  return result?.key === key ? result : {};
}
