import { CircleDot, CirclePause, LoaderCircle, Plus } from 'lucide-react';
import { memo, useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { ActionMenu } from '../app/action-menu.tsx';
import { useLocation } from '../app/location.ts';
import { sessionActions } from '../app/slots.ts';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { formatMoment } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { More } from '../kit/short-list.tsx';
import { messages as receiptMessages } from '../receipt/messages.ts';
import { VERDICT_LOOKS } from '../receipt/verdict-badge.tsx';
import { freshest, news } from '../session/activity.ts';
import { messages as sessionMessages } from '../session/messages.ts';
import { startSession } from '../session/start.ts';
import { type Group, groupSessions } from './groups.ts';
import { messages } from './messages.ts';

const FIRST_SESSIONS = 8;

function StatusIcon({ summary: { status, ended }, driving }: { summary: Summary; driving?: boolean }) {
  const t = useMessages(messages);
  const { status: words } = useMessages(sessionMessages);
  const { verdicts } = useMessages(receiptMessages);
  const verdict = ended?.verdict ?? 'answered';
  const looks = {
    idle: { ...VERDICT_LOOKS[verdict], label: ended ? verdicts[verdict] : t.unused },
    waiting: { icon: CircleDot, tone: 'warn', label: words.waiting },
    running: driving
      ? { icon: LoaderCircle, tone: 'accent', label: words.running }
      : { icon: CirclePause, tone: 'accent', label: t.unfinished },
  };
  const { icon: Icon, tone, label } = looks[status];
  return (
    <Icon className={Icon === LoaderCircle ? 'toned spinner' : 'toned'} data-tone={tone} role="img" aria-label={label}>
      <title>{label}</title>
    </Icon>
  );
}

const SessionRow = memo(({ summary, driving, current }: { summary: Summary; driving?: boolean; current: boolean }) => {
  const t = useMessages(sessionMessages);
  const language = useLanguage();
  return (
    <li className="session-row">
      <a className="line-button" href={`#/session/${summary.id}`} aria-current={current && 'page'}>
        <StatusIcon summary={summary} driving={driving} />
        <span className="grow truncate">{summary.title || t.untitled}</span>
        <span className="session-time small muted">{formatMoment(summary.updatedAt, language)}</span>
      </a>
      <div className="session-row-menu">
        <ActionMenu label={t.sessionMenu} actions={sessionActions} subject={{ summary }} />
      </div>
    </li>
  );
});

function FolderGroup({ group: { workspace, folder, sessions } }: { group: Group }) {
  const t = useMessages(messages);
  const { rest } = useLocation();
  const heard = useStore(news);
  const [limit, setLimit] = useState(FIRST_SESSIONS);
  const shown = sessions.filter(({ id, status }, index) => index < limit || id === rest || status !== 'idle');
  return (
    <div>
      <div className="sidebar-folder row">
        <h2 className="section-title grow truncate">{folder}</h2>
        <IconButton icon={Plus} label={t.newIn(folder)} small onClick={() => startSession(workspace)} />
      </div>
      <ul className="plain-list">
        {shown.map((summary) => (
          <SessionRow
            key={summary.id}
            summary={summary}
            driving={heard[summary.id]?.driving}
            current={summary.id === rest}
          />
        ))}
      </ul>
      <More left={sessions.length - shown.length} onClick={() => setLimit(limit + 50)} />
    </div>
  );
}

export function SessionList({ query }: { query: string }) {
  const t = useMessages(messages);
  const heard = useStore(news);
  return (
    <Loaded query={useQuery(() => ax.sessions(), [], ['sessions'])}>
      {(read) => {
        const sessions = read.map((summary) => freshest(summary, heard[summary.id]?.summary));
        const groups = groupSessions(sessions, query);
        if (groups.length === 0) return <p className="sidebar-empty muted">{query ? t.noMatch : t.noSessions}</p>;
        return groups.map((group) => <FolderGroup key={group.workspace} group={group} />);
      }}
    </Loaded>
  );
}
