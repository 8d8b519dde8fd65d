import { Check, Minus, X } from 'lucide-react';
import type { Report } from '../../agent/log/records.ts';
import { useMessages } from '../i18n/language.ts';
import { ShortList } from '../kit/short-list.tsx';
import { messages as shortMessages } from './messages.ts';
import { messages } from './receipt-messages.ts';
import './receipt.css';

const LOOKS = {
  failed: { order: 0, icon: X, tone: 'bad' },
  skipped: { order: 1, icon: Minus, tone: 'plain' },
  passed: { order: 2, icon: Check, tone: 'good' },
};

/** Each test by name, the failures first. */
export function ReportView({ reports }: { reports: Report[] }) {
  const t = useMessages(messages);
  const { status: words } = useMessages(shortMessages);
  const tests = reports.flatMap((report) => report.tests).sort((a, b) => LOOKS[a.status].order - LOOKS[b.status].order);
  if (tests.length === 0) return null;
  return (
    <div>
      {reports.some((report) => report.filtered) && <p className="small muted">{t.filtered}</p>}
      <ShortList entries={tests} first={6}>
        {({ file, name, status, message }) => {
          const { icon: Icon, tone } = LOOKS[status];
          return (
            <div className="test-result">
              <Icon className="toned" data-tone={tone} role="img" aria-label={words[status]} />
              <div className="grow">
                <span title={file}>{name}</span> {status === 'failed' && <span className="mono muted">{file}</span>}
                {status === 'failed' && message && <pre className="test-message">{message}</pre>}
              </div>
            </div>
          );
        }}
      </ShortList>
    </div>
  );
}
