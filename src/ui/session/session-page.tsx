import { SearchX } from 'lucide-react';
import { lazy, useMemo } from 'react';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import { settled } from '../app/settled.ts';
import { sessionNotices } from '../app/slots.ts';
import { Composer } from '../composer/composer.tsx';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { Boundary } from '../kit/boundary.tsx';
import { Button } from '../kit/button.tsx';
import { EmptyState, Loading } from '../kit/empty-state.tsx';
import { Notice } from '../kit/notice.tsx';
import { Transcript } from '../transcript/transcript.tsx';
import type { Presence } from '../transcript/view-state.ts';
import { freshest, liveOf, news, tell } from './activity.ts';
import { messages } from './messages.ts';
import { openPanel } from './open-panel.ts';
import { SessionHeader } from './session-header.tsx';
import { SessionNotices } from './session-notices.tsx';
import { useLog } from './use-log.ts';
import './session.css';

const SidePanel = lazy(() => import('./side-panel.tsx'));
const Tray = lazy(() => import('./tray.tsx'));
const Welcome = lazy(() => import('./welcome.tsx'));

const PAGE_EVENTS = 250;

function Conversation({ presence }: { presence: Presence }) {
  const { summary } = presence;
  const { events, complete, epoch, error, earlier, trim } = useLog(summary.id, PAGE_EVENTS);
  if (error) return <Notice tone="bad">{error}</Notice>;
  if (!events) return <Loading />;
  const unused = complete && summary.status === 'idle' && !summary.ended;
  if (unused && events.every(({ type }) => /^(session|model|mode)-(created|renamed|chosen|changed)$/.test(type)))
    return <Welcome summary={summary} />;
  return <Transcript key={epoch} {...{ events, presence }} onEarlier={complete ? undefined : earlier} onAtEnd={trim} />;
}

function Session({ id }: { id: string }) {
  const t = useMessages(messages);
  const opened = useQuery(
    async () => {
      const known = news.get()[id]?.driving;
      const { summary, driving } = await ax.openSession(id);
      // A notice that came meanwhile is the later word.
      if (news.get()[id]?.driving === known) tell(id, { driving });
      return summary;
    },
    [id],
    ['sessions'],
  );
  const { summary: heard, driving = false, fault } = useStore(news)[id] ?? {};
  const summary = opened.value && freshest(opened.value, heard);
  const presence = useMemo(() => summary && { summary, driving, live: liveOf(id) }, [summary, driving, id]);
  const worded = useWorkerWords();
  const isSettled = useStore(settled);
  const panel = useStore(openPanel);

  if (opened.error)
    return (
      <EmptyState
        page
        icon={SearchX}
        title={t.missing}
        action={<Button onClick={() => navigate('')}>{t.goHome}</Button>}
      >
        {worded(opened.error)}
      </EmptyState>
    );
  if (!presence || !summary) return <Loading />;
  return (
    <div className="session">
      <div className="session-middle">
        <SessionHeader summary={summary} />
        <div className="session-conversation">
          <Boundary>
            <Conversation presence={presence} />
          </Boundary>
        </div>
        <div className="session-foot">
          <SessionNotices {...{ summary, driving, fault }} />
          {isSettled &&
            sessionNotices.map(({ id, view: View }) => (
              <Boundary key={id}>
                <View summary={summary} />
              </Boundary>
            ))}
          {summary.steps.length + summary.queue.length > 0 && (
            <Boundary>
              <Tray summary={summary} />
            </Boundary>
          )}
          <Composer {...{ summary, driving }} />
        </div>
      </div>
      {panel && (
        <Boundary>
          <SidePanel summary={summary} selected={panel} />
        </Boundary>
      )}
    </div>
  );
}

export const SessionPage = ({ rest }: { rest: string }) => <Session key={rest} id={rest} />;
