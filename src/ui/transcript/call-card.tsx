import { lazy, type ReactNode, use } from 'react';
import type { Event } from '../../agent/log/events.ts';
import { useStore } from '../data/store.ts';
import { formatDuration } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { currentStep } from '../plan/current-step.ts';
import { ReportBadge } from '../receipt/report-badge.tsx';
import { Card } from './card.tsx';
import { type CallItem, changesOf, lastOf, type Note } from './items.ts';
import { messages } from './messages.ts';
import { NoteLine } from './note-line.tsx';
import { Elapsed } from './timers.tsx';
import { lookOf } from './tool-look.ts';
import { type Presence, ViewState } from './view-state.ts';

const CallDetail = lazy(() => import('./call-detail.tsx'));

const NOTICEABLE_MS = 1000;

/** What the mode allows as a matter of course is left to the detail. */
const isNote = (event: Event): event is Note =>
  event.type === 'decision-made' ||
  event.type === 'hook-ran' ||
  (event.type === 'permission-decided' && (event.ruling.behavior === 'deny' || event.ruling.rule !== undefined));

function Progress({ presence: { live, summary, driving }, call }: { presence: Presence; call: string }) {
  return (
    <>
      <span className="truncate">{useStore(live).progress[call]}</span>
      {driving && summary.status !== 'waiting' && <Elapsed since={summary.updatedAt} />}
    </>
  );
}

export function Outcome({ item }: { item: CallItem }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { presence } = use(ViewState);
  const finished = lastOf(item.events, 'call-finished');
  if (item.abandoned) return t.notFinished;
  if (!finished) {
    if (presence?.summary.waiting?.call.id === item.call.id) return <Badge tone="warn">{t.waiting}</Badge>;
    return presence && <Progress presence={presence} call={item.call.id} />;
  }
  const { failure, reports, exitCode } = finished.result;
  const changed = item.call.name === 'Bash' && lastOf(item.events, 'changes-accepted') ? changesOf(item).length : 0;
  const plan = lastOf(item.events, 'plan-decided');
  const answer = lastOf(item.events, 'question-answered')?.text;
  if (answer && !answer.includes('\n')) return <span className="truncate">{answer}</span>;
  if (plan) return <Badge tone={plan.approved ? 'good' : 'plain'}>{plan.approved ? t.approved : t.sentBack}</Badge>;
  return (
    <>
      {changed > 0 && <span>{t.filesChanged(changed)}</span>}
      {finished.ms >= NOTICEABLE_MS && <span>{formatDuration(finished.ms, language)}</span>}
      {reports?.length ? (
        <ReportBadge reports={reports} />
      ) : (
        failure && <Badge tone="bad">{failure === 'failed' && exitCode ? t.exit(exitCode) : t.failures[failure]}</Badge>
      )}
    </>
  );
}

/** `children` is the transcript of the call's subagent. */
export function CallCard({ item, children }: { item: CallItem; children?: ReactNode }) {
  const t = useMessages(messages);
  const { presence } = use(ViewState);
  const { icon, verb, target } = lookOf(item.call);
  const finished = lastOf(item.events, 'call-finished');
  const running = presence?.driving && presence.summary.status === 'running';
  const question = lastOf(item.events, 'question-asked')?.questions[0]?.question;
  const steps = item.call.name === 'TodoWrite' ? lastOf(item.events, 'steps-set')?.steps : undefined;
  const step = steps && (currentStep(steps)?.content.replaceAll('`', '') ?? t.allDone);
  return (
    <>
      <Card
        id={item.key}
        icon={icon}
        title={verb}
        target={question ?? step ?? target}
        words={item.call.name === 'Agent' || question !== undefined}
        quiet={item.call.name === 'TodoWrite'}
        busy={running && !finished && !item.abandoned}
        status={<Outcome item={item} />}
      >
        <CallDetail item={item}>{children}</CallDetail>
      </Card>
      {item.events.filter(isNote).map((event) => (
        <div key={event.seq} className="call-note">
          <NoteLine event={event} />
        </div>
      ))}
    </>
  );
}
