import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { showEvent } from '../transcript/view-state.ts';
import { messages } from './messages.ts';
import './storage.css';

export default function SearchResults({ query }: { query: string }) {
  const t = useMessages(messages);
  const found = useQuery(() => ax.searchSessions(query), [query], ['sessions']);
  return (
    <section className="search-hits" aria-label={t.inConversations}>
      <h3 className="small muted">{t.inConversations}</h3>
      <Loaded query={found}>
        {(hits) =>
          hits.length === 0 ? (
            <p className="small muted">{t.noHits}</p>
          ) : (
            hits.map(({ session, seq, title, excerpt: [before, match, after] }) => (
              <a
                key={session}
                className="search-hit line-button"
                href={`#/session/${session}`}
                onClick={() => showEvent(seq)}
              >
                <div className="truncate">{title}</div>
                <div className="search-excerpt small muted">
                  {before}
                  <mark>{match}</mark>
                  {after}
                </div>
              </a>
            ))
          )
        }
      </Loaded>
    </section>
  );
}
