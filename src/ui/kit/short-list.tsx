import { createElement, type ReactNode, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { messages } from './messages.ts';

/** The line that stands for what a list leaves out. */
export function More({ left, onClick }: { left: number; onClick(): void }) {
  const t = useMessages(messages);
  return (
    left > 0 && (
      <button type="button" className="line-button muted small" onClick={onClick}>
        {t.more(left)}
      </button>
    )
  );
}

/** A list that shows its first entries, and more on request. */
export function ShortList<Entry>(props: { entries: Entry[]; first: number; children(entry: Entry): ReactNode }) {
  const { entries, first, children } = props;
  const [limit, setLimit] = useState(first);
  return (
    <div>
      <ul className="plain-list">
        {entries.slice(0, limit).map((entry, key) => createElement('li', { key }, children(entry)))}
      </ul>
      <More left={entries.length - limit} onClick={() => setLimit(limit + Math.max(50, limit))} />
    </div>
  );
}
