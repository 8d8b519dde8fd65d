import type { EventOf } from '../../agent/log/events.ts';
import { Code } from '../markdown/code.tsx';
import { ReportView } from '../receipt/report-view.tsx';

export default function CheckDetail({ event }: { event: EventOf<'check-ran'> }) {
  return (
    <div className="stack">
      <ReportView reports={event.reports} />
      {event.output && (
        <div className="card-scroll">
          <Code text={event.output} />
        </div>
      )}
    </div>
  );
}
