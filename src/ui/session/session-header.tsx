import { Folder } from 'lucide-react';
import { useEffect } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ActionMenu } from '../app/action-menu.tsx';
import { panels, sessionActions } from '../app/slots.ts';
import { useStore } from '../data/store.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { VerdictBadge } from '../receipt/verdict-badge.tsx';
import { indexing } from './activity.ts';
import { messages } from './messages.ts';
import { askForPanel, openPanel } from './open-panel.ts';

const PRODUCT = 'AX Copilot';
const TITLE_MARKS = { idle: '', running: '… ', waiting: '● ' };

export function SessionHeader({ summary }: { summary: Summary }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const panelIsOpen = useStore(openPanel) !== '';
  const indexed = useStore(indexing)[summary.workspace];
  const { status, ended, folder } = summary;
  const title = summary.title || t.untitled;

  useEffect(() => {
    document.title = `${TITLE_MARKS[status]}${title} · ${PRODUCT}`;
    return () => {
      document.title = PRODUCT;
    };
  }, [status, title]);

  return (
    <header className="session-header row">
      <h1 className="truncate">{title}</h1>
      <span className="session-folder row muted small">
        <Folder />
        <span className="truncate">{folder}</span>
        {indexed && (
          <span className="truncate">· {indexed.total ? t.indexing(indexed.files, indexed.total) : t.listing}</span>
        )}
      </span>
      <ActionMenu label={t.sessionMenu} actions={sessionActions} subject={{ summary }} />
      <span className="visually-hidden" role="status">
        {status === 'idle' ? ended && <VerdictBadge verdict={ended.verdict} /> : t.status[status]}
      </span>
      {!panelIsOpen && (
        <div className="panel-openers">
          {panels.map(({ id, icon, label }) => (
            <Button key={id} id={`open-${id}`} variant="quiet" small icon={icon} onClick={() => askForPanel(id)}>
              <span className="panel-opener-name">{label[language]}</span>
            </Button>
          ))}
        </div>
      )}
    </header>
  );
}
