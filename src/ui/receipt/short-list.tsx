import { createElement, type ReactNode, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { messages } from './receipt-messages.ts';

/** A list that shows its first entries, and more on request. */
export function ShortList<Entry>(props: { entries: Entry[]; first: number; children(entry: Entry): ReactNode }) {
  const { entries, first, children } = props;
  const t = useMessages(messages);
  const [limit, setLimit] = useState(first);
  return (
    <ul className="plain-list">
      {entries.slice(0, limit).map((entry, key) => createElement('li', { key }, children(entry)))}
      {entries.length > limit && (
        <li>
          <button type="button" className="line-button muted small" onClick={() => setLimit(limit + 200)}>
            {t.more(entries.length - limit)}
          </button>
        </li>
      )}
    </ul>
  );
}
