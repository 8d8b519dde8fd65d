import { ScrollText } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Call } from '../../agent/log/records.ts';
import { type Language, useLanguage, useMessages } from '../i18n/language.ts';
import { EmptyState } from '../kit/empty-state.tsx';
import { VerdictBadge } from '../receipt/verdict-badge.tsx';
import { messages as transcriptMessages } from '../transcript/messages.ts';
import { wordRuling } from '../transcript/note-words.ts';
import { lookOf } from '../transcript/tool-look.ts';
import { messages as modeMessages } from '../waiting/mode-messages.ts';
import { messages } from './messages.ts';

type Line = [what: ReactNode, detail?: string, refused?: boolean];

/** Every event counts, those that a rewind set aside too. */
function linesOf(log: Event[], language: Language) {
  const t = messages[language].audit;
  const modes = modeMessages[language];
  // The reader is seldom the user.
  const words = { ...transcriptMessages[language], layers: { ...transcriptMessages[language].layers, ...t.layers } };
  const calls = new Map<string, Call>();
  const refused = new Set<string>();
  function named(id: string) {
    const call = calls.get(id);
    const look = call && lookOf(call);
    return look && `${look.verb} ${look.target}`;
  }

  function lineOf(event: Event): Line | undefined {
    switch (event.type) {
      case 'model-replied':
        for (const call of event.calls) calls.set(call.id, call);
        return;
      case 'run-started':
        return [t.started, `${event.model} · ${modes[event.mode].name}`];
      case 'mode-changed':
        return [t.mode, modes[event.mode].name];
      case 'shell-started':
        return [t.command, event.command];
      case 'permission-decided':
        if (event.ruling.behavior === 'deny') refused.add(event.call);
        return [wordRuling(event.ruling, words), named(event.call), refused.has(event.call)];
      case 'call-finished':
        if (event.result.failure !== 'denied' || refused.has(event.call)) return;
        return [words.ruled.deny, named(event.call), true];
      case 'call-sent':
        return [t.sent, named(event.call)];
      case 'changes-accepted':
        return [t.changed[event.by], event.changes.map(({ path }) => path).join(', ')];
      case 'changes-settled':
        return event.problem && [t.notApplied, event.problem.message, true];
      case 'rewound':
        return [t.rewound];
      case 'run-ended':
      case 'test-changes-accepted':
        return [<VerdictBadge key={event.seq} verdict={event.verdict} />];
    }
  }

  return log.flatMap((event) => {
    const line = lineOf(event);
    return line ? [{ event, line }] : [];
  });
}

/** When each run began, what was allowed or refused and by whom, what changed, and what left the tab. */
export function AuditView({ log }: { log: Event[] }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const lines = useMemo(() => linesOf(log, language), [log, language]);
  if (lines.length === 0)
    return (
      <EmptyState icon={ScrollText} title={t.noRequest}>
        {t.goOn}
      </EmptyState>
    );
  return (
    <ol className="plain-list replay-audit">
      {lines.map(({ event, line: [what, detail, refused] }) => (
        <li key={event.seq} className="replay-part">
          <div className="row wrap">
            <span className="grow toned" data-tone={refused ? 'bad' : undefined}>
              {what}
            </span>
            <span className="small muted">{new Date(event.at).toLocaleString(language)}</span>
          </div>
          <div className="small muted">{detail}</div>
        </li>
      ))}
    </ol>
  );
}
