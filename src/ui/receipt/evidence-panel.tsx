import { FlaskConical, ShieldCheck } from 'lucide-react';
import { useDeferredValue, useMemo } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Call, Report } from '../../agent/log/records.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { formatMoment } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { EmptyState, Loading } from '../kit/empty-state.tsx';
import { Notice } from '../kit/notice.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { useLog } from '../session/use-log.ts';
import { messages as transcriptMessages } from '../transcript/messages.ts';
import { lookOf } from '../transcript/tool-look.ts';
import { showEvent } from '../transcript/view-state.ts';
import ReceiptCard from './receipt-card.tsx';
import { messages } from './receipt-messages.ts';
import type { Ending } from './receipt-text.ts';
import { ReportBadge } from './report-badge.tsx';
import { ReportView } from './report-view.tsx';

interface Run {
  prompt: string;
  at: number;
  checks: { seq: number; name: string; on?: 'before' | 'original-tests' | 'final'; reports: Report[] }[];
  ending?: Ending;
}

/** The runs that have something to show, the latest first. */
function runsOf(events: Event[]): Run[] {
  const runs: Run[] = [];
  const calls = new Map<string, Call>();
  for (const event of events) {
    if (event.type === 'run-started') runs.push({ prompt: '', at: event.at, checks: [] });
    const run = runs.at(-1);
    if (!run) continue;
    if (event.type === 'user-said') run.prompt ||= event.text;
    if (event.type === 'check-ran') run.checks.push(event);
    if (event.type === 'run-ended' || event.type === 'test-changes-accepted') run.ending = event;
    if (event.type === 'model-replied') for (const call of event.calls) calls.set(call.id, call);
    if (event.type !== 'call-finished') continue;
    const [call, { reports }] = [calls.get(event.call), event.result];
    if (call && reports?.length) run.checks.push({ seq: event.seq, name: lookOf(call).target || call.name, reports });
  }
  return runs.filter(({ checks, ending }) => checks.length > 0 || (ending && ending.verdict !== 'answered')).reverse();
}

function RunView({ run: { prompt, at, checks, ending }, summary }: { run: Run; summary?: Summary }) {
  const t = useMessages(messages);
  const { checked } = useMessages(transcriptMessages);
  const language = useLanguage();
  const latest = checks.findLast(({ on = 'final' }) => on === 'final');
  return (
    <div className="evidence-run stack">
      <div className="row">
        <h2 className="grow truncate">{prompt}</h2>
        <span className="small muted">{formatMoment(at, language)}</span>
      </div>
      {ending && <ReceiptCard event={ending} summary={summary} />}
      {checks.length > 0 && (
        <div className="stack tight">
          <h3 className="section-title">{t.checksRun}</h3>
          <ShortList entries={checks.toReversed()} first={5}>
            {(check) => (
              <>
                <button type="button" className="line-button" onClick={() => showEvent(check.seq)}>
                  <FlaskConical className="muted" />
                  <span className="mono truncate">{check.name}</span>
                  <span className="grow truncate small muted">
                    {check.on && check.on !== 'final' && checked[check.on]}
                  </span>
                  <ReportBadge reports={check.reports} past={check.on === 'before'} />
                </button>
                {check === latest && check.reports.length > 0 && (
                  <div className="card-detail">
                    <ReportView reports={check.reports} />
                  </div>
                )}
              </>
            )}
          </ShortList>
        </div>
      )}
    </div>
  );
}

export default function EvidencePanel({ summary }: { summary: Summary }) {
  const t = useMessages(messages);
  const log = useLog(summary.id);
  const events = useDeferredValue(log.events);
  const runs = useMemo(() => events && runsOf(events), [events]);
  if (log.error) return <Notice tone="bad">{log.error}</Notice>;
  if (!runs) return <Loading />;
  if (runs.length === 0)
    return (
      <EmptyState icon={ShieldCheck} title={t.noEvidence}>
        {t.noEvidenceAdvice}
      </EmptyState>
    );
  return (
    <ShortList entries={runs} first={5}>
      {(run) => <RunView run={run} summary={run === runs[0] ? summary : undefined} />}
    </ShortList>
  );
}
