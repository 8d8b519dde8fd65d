import { useEffect, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { messages } from './messages.ts';

const NOTICEABLE_SECONDS = 3;

/** The time, once a second, until it has passed `end`. */
function useNow(end = Number.POSITIVE_INFINITY): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (now >= end) return;
    const timer = setTimeout(() => setNow(Date.now()), (end - now) % 1000 || 1000);
    return () => clearTimeout(timer);
  }, [now, end]);
  return now;
}

/** Counts the seconds of a wait, once it is long enough to be wondered about. */
export function Elapsed({ since }: { since: number }) {
  const t = useMessages(messages);
  const seconds = Math.floor((useNow() - since) / 1000);
  return seconds >= NOTICEABLE_SECONDS && <span role="timer">{t.elapsed(Math.floor(seconds / 60), seconds % 60)}</span>;
}

export function RetryCountdown({ until }: { until: number }) {
  const t = useMessages(messages);
  const now = useNow(until);
  return now < until && <span role="timer">{t.retryIn(Math.ceil((until - now) / 1000))}</span>;
}
