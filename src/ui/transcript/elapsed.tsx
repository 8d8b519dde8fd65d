import { useEffect, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { messages } from './messages.ts';

const NOTICEABLE_SECONDS = 3;

/** Counts the seconds of a wait, once it is long enough to be wondered about. */
export function Elapsed({ since }: { since: number }) {
  const t = useMessages(messages);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((now - since) / 1000);
  return seconds >= NOTICEABLE_SECONDS && <span role="timer">{t.elapsed(Math.floor(seconds / 60), seconds % 60)}</span>;
}
