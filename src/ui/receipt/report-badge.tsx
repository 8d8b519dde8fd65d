import type { Report, TestResult } from '../../agent/log/records.ts';
import { useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { messages, type Tally } from './messages.ts';

export function TallyBadge({ tally }: { tally: Tally }) {
  const tone = tally.failed > 0 ? 'bad' : tally.passed > 0 ? 'good' : 'warn';
  return <Badge tone={tone}>{useMessages(messages).tally(tally)}</Badge>;
}

export function ReportBadge({ reports }: { reports: Report[] }) {
  const t = useMessages(messages);
  if (reports.some((report) => !report.complete)) return <Badge tone="warn">{t.incomplete}</Badge>;
  const tests = reports.flatMap((report) => report.tests);
  const having = (status: TestResult['status']) => tests.filter((test) => test.status === status).length;
  return <TallyBadge tally={{ passed: having('passed'), failed: having('failed'), skipped: having('skipped') }} />;
}
