import type { Report, TestResult } from '../../agent/log/records.ts';
import { useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { messages, type Tally } from './messages.ts';

/** `past` is for the files as they were before the run, whose failures are no alarm. */
export function TallyBadge({ tally, past }: { tally: Tally; past?: boolean }) {
  const tone = tally.failed > 0 ? 'bad' : tally.passed > 0 ? 'good' : 'warn';
  return <Badge tone={past ? 'plain' : tone}>{useMessages(messages).tally(tally)}</Badge>;
}

export function ReportBadge({ reports, past }: { reports: Report[]; past?: boolean }) {
  const t = useMessages(messages);
  if (reports.some((report) => !report.complete)) return <Badge tone="warn">{t.incomplete}</Badge>;
  const tests = reports.flatMap((report) => report.tests);
  const having = (status: TestResult['status']) => tests.filter((test) => test.status === status).length;
  return (
    <TallyBadge
      past={past}
      tally={{ passed: having('passed'), failed: having('failed'), skipped: having('skipped') }}
    />
  );
}
